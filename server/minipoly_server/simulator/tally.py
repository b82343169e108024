"""Counts of the games' outcomes. They are integers, so the order in which batches are added cannot change them."""

import math
from collections import Counter
from dataclasses import dataclass, field
from statistics import NormalDist

from minipoly_shared.events import Event

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Share:
    """A share of the games, from 0 to 1, with its 95% confidence interval."""

    share: float
    low: float
    high: float


@dataclass(slots=True)
class Tally:
    """Games by who won them, by their length in rounds and by how they ended; arrivals by square; and moves.

    A winner is an index into the plan's entries, wherever that entry sat.
    """

    winners: Counter[tuple[int, ...]] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    visits: Counter[int] = field(default_factory=Counter)
    updates: int = 0
    rolls: int = 0  # The updates that began with a throw of the dice.
    refused: Counter[int] = field(default_factory=Counter)  # Choices and controls, by entry.
    first_refused: dict[int, str] = field(default_factory=dict)  # Where and why. So add the earlier games first.

    def count_update(self, events: list[Event]) -> None:
        self.updates += 1
        self.rolls += events[0].get("option") == "roll"
        for event in events:
            if event["kind"] == "move":
                self.visits[event["to"]] += 1

    def add(self, other: "Tally") -> None:
        self.winners += other.winners
        self.lengths += other.lengths
        self.endings += other.endings
        self.visits += other.visits
        self.updates += other.updates
        self.rolls += other.rolls
        self.refused += other.refused
        self.first_refused = other.first_refused | self.first_refused

    @property
    def games(self) -> int:
        return self.winners.total()

    @property
    def ties(self) -> int:
        return sum(games for winners, games in self.winners.items() if len(winners) > 1)

    def sole_wins(self, entry: int) -> int:
        return self.winners[entry,]

    def share(self, entry: int) -> Share:
        """The entry's wins, a tie being split among those who tied, with Wilson's interval."""
        won = math.fsum(games / len(winners) for winners, games in self.winners.items() if entry in winners)
        games = self.games
        centre = (won + _Z**2 / 2) / (games + _Z**2)
        margin = _Z * math.sqrt(won * (games - won) / games + _Z**2 / 4) / (games + _Z**2)
        return Share(won / games, max(centre - margin, 0), min(centre + margin, 1))
