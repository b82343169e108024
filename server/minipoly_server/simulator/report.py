"""The figures of a simulation, as `--json` prints them."""

import itertools
import statistics
from collections import Counter
from dataclasses import dataclass
from typing import Any

from minipoly_server.simulator.games import Plan
from minipoly_server.simulator.tally import Share, Tally

MAX_BARS = 15


@dataclass(slots=True)
class Bar:
    """How many games lasted from `first` to `last` rounds."""

    first: int
    last: int
    games: int


@dataclass(slots=True)
class Rounds:
    min: int
    median: float
    mean: float
    max: int
    histogram: list[Bar]


@dataclass(slots=True)
class SquareVisits:
    position: int
    name: str
    visits: int


@dataclass(slots=True)
class Refused:
    """How many of an entry's choices and controls were refused, and where and why the first was."""

    count: int
    first: str | None


@dataclass(slots=True, kw_only=True)
class Report:
    """`wins` (sole wins), `shares` (ties split) and `refused` are in the order of `seats`."""

    format: int = 1
    ruleset: str
    settings: dict[str, Any]
    seats: list[str]
    seed: int
    games: int
    wins: list[int]
    ties: int
    shares: list[Share]
    rounds: Rounds
    endings: dict[str, int]
    squares: list[SquareVisits]
    refused: list[Refused]


def report(plan: Plan, tally: Tally) -> Report:
    entries, squares = range(len(plan.entries)), plan.rules.board(plan.setup).squares
    return Report(
        ruleset=plan.rules.id,
        settings=plan.setup.settings.model_dump(mode="json"),
        seats=list(plan.entries),
        seed=plan.seed,
        games=tally.games,
        wins=[tally.sole_wins(entry) for entry in entries],
        ties=tally.ties,
        shares=[tally.share(entry) for entry in entries],
        rounds=_rounds(tally.lengths),
        endings=dict(sorted(tally.endings.items())),
        squares=[SquareVisits(square.position, square.name, tally.visits[square.position]) for square in squares],
        refused=[Refused(tally.refused[entry], tally.first_refused.get(entry)) for entry in entries],
    )


def _rounds(lengths: Counter[int]) -> Rounds:
    each = sorted(lengths.elements())
    return Rounds(each[0], statistics.median(each), statistics.fmean(each), each[-1], _histogram(lengths))


def _histogram(lengths: Counter[int]) -> list[Bar]:
    """Uses the narrowest bars, of width 1, 2, 5, 10, 20..., that make at most MAX_BARS."""
    shortest, longest = min(lengths), max(lengths)
    widths = (step * 10**power for power in itertools.count() for step in (1, 2, 5))
    width = next(width for width in widths if (longest - 1) // width - (shortest - 1) // width < MAX_BARS)
    return [
        Bar(first, first + width - 1, sum(lengths[rounds] for rounds in range(first, first + width)))
        for first in range(shortest - (shortest - 1) % width, longest + 1, width)
    ]
