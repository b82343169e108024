"""The cheapest way to raise a sum. A mortgage loses its interest, and a sale half of what the building cost."""

from collections.abc import Iterable
from operator import add
from typing import NamedTuple

from minipoly_server.rules.classic import buildings, debts, titles
from minipoly_server.rules.classic.board import HOTEL, Place
from minipoly_server.rules.classic.plans import Plan
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.table import Player

MOST_WAYS = 400  # Compared at a time. Sums of the usual board, which are multiples of $5, stay exact up to $2000.


class Way(NamedTuple):
    """`sold` has a street's position once for each building. Ways sort by these fields, in this order."""

    loss: int = 0
    blocking: int = 0  # Mortgages in a whole group, which stop its owner from building there.
    raised: int = 0
    sold: tuple[int, ...] = ()
    mortgaged: tuple[int, ...] = ()

    def plus(self, other: "Way") -> "Way":
        return Way(*map(add, self, other))

    def plan(self, game: Position) -> Plan:
        levels = {position: game.table.titles[position].level - self.sold.count(position) for position in self.sold}
        return Plan(levels, sorted(self.mortgaged))


def for_debts(game: Position, debtor: Player) -> Way:
    """For all that the first debtor owes or, if that is beyond them, for the first debt."""
    owed = debts.owed_by(game, debtor.seat)
    amount = owed if owed <= titles.raisable(game, debtor) else game.table.debts[0].amount
    return cheapest(game, debtor, amount - debtor.cash)


def cheapest(game: Position, player: Player, amount: int) -> Way:
    """The player must be able to raise that much. This is a knapsack problem, solved one group at a time."""
    held = titles.held_by(game, player.seat)
    bare = [place for place in titles.unimproved(game, held) if not held[place.position].mortgaged]
    groups = buildings.whole_groups(game, held)
    ways = _with_mortgages([Way()], (_mortgage(place, blocks=place.group in groups) for place in bare), amount)
    spare_houses = buildings.stock(game).houses
    for group in groups:
        levels = {position: held[position].level for position in group}
        if not any(levels.values()):
            continue
        needed = buildings.HOUSES_IN_A_HOTEL * [*levels.values()].count(HOTEL)
        sales = _sales(game, levels)
        whole = _with_mortgages(sales[-1:], (_mortgage(game.places[each], blocks=True) for each in group), amount)
        if game.settings.building_shortage and needed > spare_houses:  # Only so many hotels can be broken up.
            sales = sales[: 1 + spare_houses // buildings.HOUSES_IN_A_HOTEL]
        spare_houses = max(0, spare_houses - needed)
        ways = _best([way.plus(other) for way in ways for other in sales + whole], amount)
    return min(way for way in ways if way.raised >= amount)


def _sales(game: Position, levels: dict[int, int]) -> list[Way]:
    """Selling none of a group's buildings, one, two and so on: evenly, and from its cheapest street first."""
    sales = [Way()]
    while levels[position := max(levels, key=levels.__getitem__)]:
        place = game.places[position]
        levels[position] -= 1
        sale = Way(loss=place.house_cost - place.house_refund, raised=place.house_refund, sold=(position,))
        sales.append(sales[-1].plus(sale))
    return sales


def _mortgage(place: Place, *, blocks: bool) -> Way:
    return Way(loss=place.interest, blocking=int(blocks), raised=place.mortgage, mortgaged=(place.position,))


def _with_mortgages(ways: list[Way], mortgages: Iterable[Way], amount: int) -> list[Way]:
    for mortgage in mortgages:
        ways = _best(ways + [way.plus(mortgage) for way in ways if way.raised < amount], amount)
    return ways


def _best(ways: list[Way], amount: int) -> list[Way]:
    """Of the ways that raise about the same, keeps the cheapest. The richest is kept too, so that one is enough."""
    grain, best = 1 + amount // MOST_WAYS, {}
    for way in sorted(ways, reverse=True):
        best[way.raised // grain if way.raised < amount else -1] = way
    return [*best.values(), max(ways, key=lambda way: way.raised)]
