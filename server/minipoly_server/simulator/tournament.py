"""A tournament: every table that can be made from the entries plays the same number of games."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from itertools import combinations

from minipoly_server.simulator.games import Plan
from minipoly_server.simulator.report import Report, report
from minipoly_server.simulator.tally import Tally


@dataclass(slots=True)
class Standing:
    """An entry's share of all its games, with the 95% interval, and how many of its choices were refused."""

    name: str
    games: int
    share: float
    low: float
    high: float
    refused: int


@dataclass(slots=True, kw_only=True)
class Tournament:
    """`standings` has the best first."""

    format: int = 1
    standings: list[Standing]
    tables: list[Report]


def tournament(plan: Plan, size: int, simulate: Callable[[Plan], Tally]) -> Tournament:
    """The tables have `size` players, and all use the plan's seed."""
    totals, tables = [Tally() for _ in plan.entries], []
    for entries in combinations(range(len(plan.entries)), size):
        table = replace(plan, entries=[plan.entries[entry] for entry in entries])
        tally = simulate(table)
        tables.append(report(table, tally))
        for index, entry in enumerate(entries):
            totals[entry].add(_as_seen_by(index, tally))
    standings = [
        Standing(name, total.games, **asdict(total.share(0)), refused=total.refused[0])
        for name, total in zip(plan.entries, totals, strict=True)
    ]
    return Tournament(standings=sorted(standings, key=lambda each: -each.share), tables=tables)


def _as_seen_by(index: int, tally: Tally) -> Tally:
    """The wins and refusals, with that entry as number 0."""
    own = Tally(refused=Counter({0: tally.refused[index]}))
    for winners, games in tally.winners.items():
        own.winners[tuple(winner - index for winner in winners)] += games
    return own
