"""A token's movement round the board, as a Markov chain: where it will stop, and what the bank will pay it."""

from collections.abc import Mapping, Sequence
from operator import add, mul
from typing import NamedTuple

from minipoly_server.computers.small.walk import Walk

CONVERGENCE_TURNS = 20  # Enough for the chain to converge, so that the starting square no longer matters.


class Turn(NamedTuple):
    """One way that a turn can go: its chance, where it ends, and the cash from the bank (negative if paid)."""

    chance: float
    to: int
    cash: float = 0


class Chain:
    """Forecasts money as a walk with the long-run drift and a head start.

    The head start is the extra income due to the token's present place, such as most of a salary just before Go.
    """

    def __init__(self, turns: Sequence[Sequence[Turn]]) -> None:
        """`turns[place]` is every way that a turn can go from that place."""
        places = range(len(turns))
        into = [[sum(turn.chance for turn in ways if turn.to == to) for ways in turns] for to in places]
        odds = [[float(start == place) for place in places] for start in places]
        # _stops[n][start][place] is how many stops at a place are expected in the n turns from start.
        self._stops = [[[0.0 for _ in places] for _ in places]]
        for _ in range(CONVERGENCE_TURNS):
            odds = [[_dot(row, column) for column in into] for row in odds]
            self._stops.append([list(map(add, self._stops[-1][start], odds[start])) for start in places])
        self._rates = odds[0]
        self._pay = [sum(turn.chance * turn.cash for turn in ways) for ways in turns]
        self._drift = _dot(self._rates, self._pay)
        # The variance is that of a turn's cash plus its change in head start, so that a salary due anyway adds none.
        ahead = [self._head_start(place, CONVERGENCE_TURNS) for place in places]
        self._variance = sum(
            self._rates[place] * turn.chance * (turn.cash + ahead[turn.to] - ahead[place] - self._drift) ** 2
            for place in places
            for turn in turns[place]
        )

    def from_bank(self, start: int, turns: int) -> Walk:
        """Salary, luck and fines, for a token with that many turns left."""
        return Walk(self._head_start(start, min(turns, CONVERGENCE_TURNS)), self._drift, self._variance)

    def rent_paid(self, start: int, turns: int, rents: Mapping[int, float]) -> Walk:
        """The rent that a token with that many turns left pays, given the rent at each place."""
        turns = min(turns, CONVERGENCE_TURNS)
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
