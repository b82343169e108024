"""Houses and hotels: built evenly on a whole group from the bank's stock, and sold back at half price."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from minipoly_server.rules.classic.board import HOTEL, Place
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.titles import Holdings
from minipoly_server.rules.game import BANK
from minipoly_server.rules.menus import make_option
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import money, msg, phrase
from minipoly_shared.menu import Option

HOUSES_IN_A_HOTEL = HOTEL - 1
_BUILD, _SELL = phrase("Build"), phrase("Sell buildings")


class Stock(NamedTuple):
    houses: int
    hotels: int


def stock(game: Position) -> Stock:
    """What the bank has left: all that is not on the board. It only matters with `building_shortage`."""
    levels = [title.level for title in game.table.titles.values()]
    hotels = levels.count(HOTEL)
    return Stock(game.layout.houses - sum(levels) + hotels * HOTEL, game.layout.hotels - hotels)


def build_options(game: Position, player: Player, held: Holdings) -> list[Option]:
    options = []
    for group in _whole_groups(game, held):
        if any(held[position].mortgaged for position in group):
            continue
        lowest = min(held[position].level for position in group)
        for position in group:
            place, level = game.places[position], held[position].level
            if (
                level < HOTEL
                and place.house_cost <= player.cash
                and (level == lowest or not game.settings.even_building)
                and position not in game.table.this_turn.sold_from
                and (_bank_has(game, hotels=1) if level == HOUSES_IN_A_HOTEL else _bank_has(game, houses=1))
            ):
                options.append(_build_option(place, level + 1))
    return options


def sell_options(game: Position, held: Holdings) -> list[Option]:
    options = []
    for group in _whole_groups(game, held):
        highest = max(held[position].level for position in group)
        hotels_are_stuck = highest == HOTEL and not _bank_has(game, houses=HOUSES_IN_A_HOTEL)
        for position in group:
            level = held[position].level
            in_order = level == highest or not game.settings.even_building
            if level and in_order and not (level == HOTEL and hotels_are_stuck):
                options.append(_sell_option(game.places[position], level))
        if hotels_are_stuck:
            options.append(_sell_all_option(game.places[group[0]], refund(game, group)))
    return options


def build(game: Position, player: Player, place: Place) -> None:
    title = game.table.titles[place.position]
    title.level += 1
    what = (
        msg("a hotel on {square}", square=place) if title.level == HOTEL else msg("a house on {square}", square=place)
    )
    game.pay(player, BANK, place.house_cost, "building", what, {"position": place.position, "level": title.level})


def sell(game: Position, player: Player, place: Place) -> None:
    """Sells one house, or breaks a hotel up into four."""
    title = game.table.titles[place.position]
    if title.level == HOTEL:
        what = msg("selling a hotel on {square}", square=place)
    else:
        what = msg("selling a house on {square}", square=place)
    title.level -= 1
    game.table.this_turn.sold_from.append(place.position)
    game.pay(BANK, player, place.house_refund, "sale", what, {"position": place.position, "level": title.level})


def sell_all(game: Position, player: Player, place: Place) -> None:
    """Sells every building of a street's group."""
    amount = refund(game, place.group)
    for position in place.group:
        if game.table.titles[position].level:
            game.table.titles[position].level = 0
            game.table.this_turn.sold_from.append(position)
    what = msg("selling the buildings of the {group} group", group=place.group_mention)
    game.pay(BANK, player, amount, "sale", what, {"positions": [*place.group], "level": 0})


def refund(game: Position, positions: tuple[int, ...]) -> int:
    return sum(game.table.titles[position].level * game.places[position].house_refund for position in positions)


def _whole_groups(game: Position, held: Holdings) -> Iterator[tuple[int, ...]]:
    for group in game.layout.colour_groups:
        if all(position in held for position in group):
            yield group


def _bank_has(game: Position, houses: int = 0, hotels: int = 0) -> bool:
    if not game.settings.building_shortage:
        return True
    left = stock(game)
    return left.houses >= houses and left.hotels >= hotels


def _sell_all_option(place: Place, amount: int) -> Option:
    label = msg(
        "Sell all the buildings of the {group} group for {amount}", group=place.group_mention, amount=money(amount)
    )
    return make_option(f"sell_all:{place.position}", label, group=_SELL, position=place.position, cost=-amount)


@lru_cache(maxsize=1024)
def _build_option(place: Place, level: int) -> Option:
    cost, rent = money(place.house_cost), money(place.rents[level])
    if level == HOTEL:
        label = msg("Build a hotel on {square} for {cost} (rent {rent})", square=place, cost=cost, rent=rent)
    else:
        label = msg("Build a house on {square} for {cost} (rent {rent})", square=place, cost=cost, rent=rent)
    return make_option(f"build:{place.position}", label, group=_BUILD, position=place.position, cost=place.house_cost)


@lru_cache(maxsize=1024)
def _sell_option(place: Place, level: int) -> Option:
    if level == HOTEL:
        label = msg("Sell a hotel on {square} for {amount}", square=place, amount=money(place.house_refund))
    else:
        label = msg("Sell a house on {square} for {amount}", square=place, amount=money(place.house_refund))
    return make_option(f"sell:{place.position}", label, group=_SELL, position=place.position, cost=-place.house_refund)
