"""A token's way round the board, as a Markov chain: where it will stop, and what the bank will pay it."""

from collections.abc import Mapping, Sequence
from operator import add, mul
from typing import NamedTuple

from minipoly_server.computers.small.walk import Walk

MEMORY = 20  # After this many turns it no longer matters where a token started.


class Turn(NamedTuple):
    """One way that a turn can go: its chance, where it ends, and the cash from the bank (negative if paid)."""

    chance: float
    to: int
    cash: float = 0


class Circuit:
    """Forecasts money as a walk with the long-run drift and a head start.

    The head start is all that the token's present place adds, such as most of a salary just before Go.
    """

    def __init__(self, turns: Sequence[Sequence[Turn]]) -> None:
        """`turns[place]` is every way that a turn can go from that place."""
        places = range(len(turns))
        into = [[sum(turn.chance for turn in ways if turn.to == to) for ways in turns] for to in places]
        odds = [[float(start == place) for place in places] for start in places]
        # _stops[n][start][place] is how many stops at a place are expected in the n turns from start.
        self._stops = [[[0.0 for _ in places] for _ in places]]
        for _ in range(MEMORY):
            odds = [[_dot(row, column) for column in into] for row in odds]
            self._stops.append([list(map(add, self._stops[-1][start], odds[start])) for start in places])
        self._rates = odds[0]
        self._pay = [sum(turn.chance * turn.cash for turn in ways) for ways in turns]
        self._drift = _dot(self._rates, self._pay)
        # A turn's surprise is its cash plus the change in head start, so a salary that was due anyway is none.
        ahead = [self._head_start(place, MEMORY) for place in places]
        self._variance = sum(
            self._rates[place] * turn.chance * (turn.cash + ahead[turn.to] - ahead[place] - self._drift) ** 2
            for place in places
            for turn in turns[place]
        )

    def from_bank(self, start: int, turns: int) -> Walk:
        """Salary, luck and fines, for a token with that many turns left."""
        return Walk(self._head_start(start, min(turns, MEMORY)), self._drift, self._variance)

    def rent_paid(self, start: int, turns: int, rents: Mapping[int, float]) -> Walk:
        """What that token pays at places with these rents."""
        turns = min(turns, MEMORY)
        stops = self._stops[turns][start]
        soon = drift = square = 0.0
        for place, rent in rents.items():
            soon += rent * stops[place]
            drift += rent * self._rates[place]
            square += rent**2 * self._rates[place]
        return Walk(soon - turns * drift, drift, square - drift**2)

    def _head_start(self, start: int, turns: int) -> float:
        if not turns:
            return 0
        return self._pay[start] + _dot(self._stops[turns - 1][start], self._pay) - turns * self._drift


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    total: float = sum(map(mul, one, other))
    return total
