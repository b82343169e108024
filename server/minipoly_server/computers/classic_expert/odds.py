"""Where tokens stop on a board, and what the bank pays them on the way: a Markov chain over the squares."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from minipoly_server.rules.classic.board import Layout, Place
from minipoly_server.rules.classic.cards import Card, GoToJail, Money, MovingCard
from minipoly_server.rules.classic.settings import ClassicSettings

THROWS = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
MEAN_THROW = 7
ROLLS_A_TURN = 1 + 1 / 6 + 1 / 36
SETTLING_ROLLS = 60  # After so many it no longer matters where a token started.


class Trip(NamedTuple):
    """What comes of a move once its cards are obeyed: the chance of each last square, and two averages."""

    stops: Mapping[int, float]
    salaries: float = 0
    cash: float = 0  # From the bank, apart from salaries. Negative if paid.


class Odds:
    """Takes the decks as full and jail as left at once, and leaves out the rare third double."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._arrivals: dict[int, Trip] = {}
        self.next_roll = [
            _blend((chance, self._walk(place.position, total)) for total, chance in THROWS.items())
            for place in layout.places
        ]
        self.visits = [ROLLS_A_TURN * share for share in self._long_run()]  # By one token in one turn.
        self._turn = _blend(zip(self.visits, self.next_roll, strict=True))

    def income(self, settings: ClassicSettings) -> float:
        """What a turn brings from the bank, on average."""
        salaries = self._turn.salaries + self.visits[0] * settings.double_salary_on_go
        return salaries * settings.salary + (max(self._turn.cash, 0) if settings.free_parking_pot else self._turn.cash)

    def _long_run(self) -> list[float]:
        squares = range(len(self.next_roll))
        into = [[trip.stops.get(to, 0) for trip in self.next_roll] for to in squares]
        shares = [1 / len(squares) for _ in squares]
        for _ in range(SETTLING_ROLLS):
            shares = [sum(map(mul, shares, column)) for column in into]
        return shares

    def _walk(self, start: int, steps: int) -> Trip:
        laps, position = divmod(start + steps, len(self._layout.places))
        if position not in self._arrivals:
            self._arrivals[position] = self._arrive(self._layout.places[position])
        trip = self._arrivals[position]
        return trip._replace(salaries=trip.salaries + 1) if laps > 0 else trip

    def _arrive(self, place: Place) -> Trip:
        if cards := self._layout.decks.get(place.kind):
            return _blend((1 / len(cards), self._obey(card, place.position)) for card in cards)
        if place.kind == "go_to_jail":
            return self._to_jail()
        return Trip({place.position: 1}, cash=-place.charge if place.kind == "tax" else 0)

    def _obey(self, card: Card, position: int) -> Trip:
        if isinstance(card, MovingCard):
            return self._walk(position, self._layout.steps(card, position))
        if isinstance(card, GoToJail):
            return self._to_jail()
        cash = {"collect": card.amount, "pay": -card.amount}.get(card.effect, 0) if isinstance(card, Money) else 0
        return Trip({position: 1}, cash=cash)

    def _to_jail(self) -> Trip:
        return Trip({self._layout.jail.position: 1}, cash=-self._layout.jail.charge)


@lru_cache(maxsize=64)
def odds_of(layout: Layout) -> Odds:
    return Odds(layout)


def _blend(weighted: Iterable[tuple[float, Trip]]) -> Trip:
    stops: defaultdict[int, float] = defaultdict(float)
    salaries = cash = 0.0
    for weight, trip in weighted:
        for position, chance in trip.stops.items():
            stops[position] += weight * chance
        salaries += weight * trip.salaries
        cash += weight * trip.cash
    return Trip(dict(stops), salaries, cash)
