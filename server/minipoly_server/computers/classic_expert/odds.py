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
TYPICAL_WORTH = 2000  # On the usual board. A tax on worth is reckoned by it.
CONVERGENCE_ROLLS = 60  # Enough for the chain to converge, so that the starting square no longer matters.


class Outcome(NamedTuple):
    """The outcome of a move, with any cards applied: the chance of ending on each square, and the mean income."""

    stops: Mapping[int, float]
    salaries: float = 0
    cash: float = 0  # From the bank, apart from salaries. Negative if paid.


class Odds:
    """Assumes full decks and that jail is left at once, and ignores the rare third double."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._arrivals: dict[int, Outcome] = {}
        self.next_roll = [
            _weighted_sum((chance, self._walk(place.position, total)) for total, chance in THROWS.items())
            for place in layout.places
        ]
        self.visits = [ROLLS_A_TURN * share for share in self._long_run()]  # Per token, per turn.
        self._turn = _weighted_sum(zip(self.visits, self.next_roll, strict=True))

    def income(self, settings: ClassicSettings) -> float:
        """What a turn brings from the bank, on average."""
        salaries = self._turn.salaries + self.visits[0] * settings.double_salary_on_go
        return salaries * settings.salary + (max(self._turn.cash, 0) if settings.free_parking_pot else self._turn.cash)

    def _long_run(self) -> list[float]:
        squares = range(len(self.next_roll))
        into = [[outcome.stops.get(to, 0) for outcome in self.next_roll] for to in squares]
        shares = [1 / len(squares) for _ in squares]
        for _ in range(CONVERGENCE_ROLLS):
            shares = [sum(map(mul, shares, column)) for column in into]
        return shares

    def _walk(self, start: int, steps: int) -> Outcome:
        laps, position = divmod(start + steps, len(self._layout.places))
        if position not in self._arrivals:
            self._arrivals[position] = self._arrive(self._layout.places[position])
        outcome = self._arrivals[position]
        return outcome._replace(salaries=outcome.salaries + 1) if laps > 0 else outcome

    def _arrive(self, place: Place) -> Outcome:
        if cards := self._layout.decks.get(place.kind):
            return _weighted_sum((1 / len(cards), self._apply_card(card, place.position)) for card in cards)
        if place.kind == "go_to_jail":
            return self._to_jail()
        tax = place.tax(self._layout.scaled(TYPICAL_WORTH)) if place.kind == "tax" else 0
        return Outcome({place.position: 1}, cash=place.bonus - tax)

    def _apply_card(self, card: Card, position: int) -> Outcome:
        if isinstance(card, MovingCard):
            return self._walk(position, self._layout.steps(card, position))
        if isinstance(card, GoToJail):
            return self._to_jail()
        cash = {"collect": card.amount, "pay": -card.amount}.get(card.effect, 0) if isinstance(card, Money) else 0
        return Outcome({position: 1}, cash=cash)

    def _to_jail(self) -> Outcome:
        return Outcome({self._layout.jail.position: 1}, cash=-self._layout.jail.charge)


@lru_cache(maxsize=64)
def odds_of(layout: Layout) -> Odds:
    return Odds(layout)


def _weighted_sum(weighted: Iterable[tuple[float, Outcome]]) -> Outcome:
    stops: defaultdict[int, float] = defaultdict(float)
    salaries = cash = 0.0
    for weight, outcome in weighted:
        for position, chance in outcome.stops.items():
            stops[position] += weight * chance
        salaries += weight * outcome.salaries
        cash += weight * outcome.cash
    return Outcome(dict(stops), salaries, cash)
