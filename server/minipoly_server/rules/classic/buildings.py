"""Houses and hotels: built evenly on a whole group from the bank's stock, and sold back at half price."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from minipoly_server.rules.classic.board import HOTEL, Place
from minipoly_server.rules.classic.titles import Holdings
from minipoly_server.rules.game import BANK
from minipoly_server.rules.table import Player
from minipoly_shared.menu import Option

if TYPE_CHECKING:
    from minipoly_server.rules.classic.game import Classic

HOUSES_IN_A_HOTEL = HOTEL - 1


class Stock(NamedTuple):
    houses: int
    hotels: int


def stock(game: Classic) -> Stock:
    """What the bank has left: all that is not on the board. It only matters with `building_shortage`."""
    levels = [title.level for title in game.table.titles.values()]
    hotels = levels.count(HOTEL)
    return Stock(game.layout.houses - sum(levels) + hotels * HOTEL, game.layout.hotels - hotels)


def build_options(game: Classic, player: Player, held: Holdings) -> list[Option]:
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


def sell_options(game: Classic, held: Holdings) -> list[Option]:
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
            label = f"Sell all the buildings of the {game.places[group[0]].group_name} group for ${refund(game, group)}"
            options.append(Option(f"sell_all:{group[0]}", label, "Sell buildings"))
    return options


def build(game: Classic, player: Player, place: Place) -> None:
    title = game.table.titles[place.position]
    title.level += 1
    game.pay(player, BANK, place.house_cost, "building", f"{_building(title.level)} on {place.name}")


def sell(game: Classic, player: Player, place: Place) -> None:
    """Sells one house, or breaks a hotel up into four."""
    title = game.table.titles[place.position]
    sold = _building(title.level)
    title.level -= 1
    game.table.this_turn.sold_from.append(place.position)
    game.pay(BANK, player, place.house_refund, "sale", f"selling {sold} on {place.name}")


def sell_all(game: Classic, player: Player, place: Place) -> None:
    """Sells every building of a street's group."""
    amount = refund(game, place.group)
    for position in place.group:
        if game.table.titles[position].level:
            game.table.titles[position].level = 0
            game.table.this_turn.sold_from.append(position)
    game.pay(BANK, player, amount, "sale", f"selling the buildings of the {place.group_name} group")


def refund(game: Classic, positions: tuple[int, ...]) -> int:
    return sum(game.table.titles[position].level * game.places[position].house_refund for position in positions)


def _whole_groups(game: Classic, held: Holdings) -> Iterator[tuple[int, ...]]:
    for group in game.layout.colour_groups:
        for position in group:
            if position not in held:
                break
        else:
            yield group


def _bank_has(game: Classic, houses: int = 0, hotels: int = 0) -> bool:
    if not game.settings.building_shortage:
        return True
    left = stock(game)
    return left.houses >= houses and left.hotels >= hotels


def _building(level: int) -> str:
    return "a hotel" if level == HOTEL else "a house"


@lru_cache(maxsize=1024)
def _build_option(place: Place, level: int) -> Option:
    label = f"Build {_building(level)} on {place.name} for ${place.house_cost} (rent ${place.rents[level]})"
    return Option(f"build:{place.position}", label, "Build")


@lru_cache(maxsize=1024)
def _sell_option(place: Place, level: int) -> Option:
    label = f"Sell {_building(level)} on {place.name} for ${place.house_refund}"
    return Option(f"sell:{place.position}", label, "Sell buildings")
