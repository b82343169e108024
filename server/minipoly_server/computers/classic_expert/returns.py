"""What money put into property earns. Rent here is an average: what one rival pays in one turn."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from minipoly_server.computers.classic_expert.odds import MEAN_THROW, odds_of
from minipoly_server.rules.classic import Classic, titles
from minipoly_server.rules.classic.board import HOTEL, Layout, Place


class Step(NamedTuple):
    """An investment, and the rent that it adds."""

    cost: float
    rent: float

    @property
    def rate(self) -> float:
        return self.rent / self.cost


def charge(game: Classic, position: int, visitor: int) -> int:
    """The rent or tax that a seat would owe on a square today."""
    place, title = game.places[position], game.table.titles.get(position)
    if title is None:
        return place.tax(game.worth(game.table.players[visitor])) if place.kind == "tax" else 0
    return 0 if title.owner == visitor else titles.rent(game, place, title) * _roll_factor(place)


def earnings(game: Classic, seat: int) -> float:
    """The rent of a seat's properties as they stand, whether or not jail keeps it from being collected."""
    total = 0.0
    for position, title in titles.held_by(game, seat).items():
        place = game.places[position]
        if title.level:
            total += developed(game.layout, (position,), title.level).rent
        elif not title.mortgaged:
            total += unmortgaged(game.layout, place, titles.owned_in_group(game, place, seat)).rent
    return total


@lru_cache(maxsize=4096)
def unmortgaged(layout: Layout, place: Place, owned: int) -> Step:
    """The cost and rent of keeping a bare property unmortgaged, for someone who has `owned` of its group."""
    if place.kind == "street":
        rent = place.rents[0] * (2 if owned == len(place.group) else 1)
    else:
        rent = place.rents[owned - 1] * _roll_factor(place)
    return Step(place.mortgage, rent * odds_of(layout).visits[place.position])


def developed(layout: Layout, streets: Sequence[int], level: int) -> Step:
    """The cost and rent of keeping streets of a whole group unmortgaged, and built up to a level."""
    places, visits = [layout.places[position] for position in streets], odds_of(layout).visits
    return Step(
        sum(place.mortgage + level * place.house_cost for place in places),
        sum(visits[place.position] * (place.rents[level] if level else 2 * place.rents[0]) for place in places),
    )


@lru_cache(maxsize=4096)
def building_steps(layout: Layout, streets: tuple[int, ...], level: int | None, top: int = HOTEL) -> tuple[Step, ...]:
    """The investments that lead from a level (None: mortgaged) to `top`, in order of falling rate.

    A level with a poor rate is merged with the better one that it leads to, as the first house is with the third.
    """
    here = Step(0, 0) if level is None else developed(layout, streets, level)
    ahead = {}
    for higher in range(0 if level is None else level + 1, top + 1):
        there = developed(layout, streets, higher)
        ahead[higher] = Step(there.cost - here.cost, there.rent - here.rent)
    best = max(ahead, key=lambda higher: ahead[higher].rate, default=None)
    if best is None or ahead[best].rent <= 0:
        return ()
    return ahead[best], *building_steps(layout, streets, best, top)


def _roll_factor(place: Place) -> int:
    return MEAN_THROW if place.kind == "utility" else 1
