"""Houses and hotels: built evenly on a whole group from the bank's stock, and sold back at half price."""

from functools import lru_cache
from typing import NamedTuple

from minipoly_server.rules.classic.board import HOTEL, Place
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.titles import Holdings
from minipoly_server.rules.game import BANK
from minipoly_server.rules.menus import make_option
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import Text, cached_msg, msg, phrase
from minipoly_shared.menu import Option

HOUSES_IN_A_HOTEL = HOTEL - 1
_BUILD, _SELL = phrase("Build"), phrase("Sell buildings")
_HAS_A_HOTEL = msg("A street has room for one hotel.")
_NO_HOUSES, _NO_HOTELS = msg("The bank has no houses left."), msg("The bank has no hotels left.")
_HOTEL_IS_STUCK = msg("The bank has too few houses to break up a hotel, but you can sell a whole group's buildings.")


class Stock(NamedTuple):
    houses: int
    hotels: int


def stock(game: Position) -> Stock:
    """What the bank has left: all that is not on the board. It only matters with `building_shortage`."""
    levels = [title.level for title in game.table.titles.values()]
    hotels = levels.count(HOTEL)
    return Stock(game.layout.houses - sum(levels) + hotels * HOTEL, game.layout.hotels - hotels)


def build_options(game: Position, held: Holdings, cash: int) -> list[Option]:
    plots = (game.places[position] for group in whole_groups(game, held) for position in group)
    return [
        _build_option(place, held[place.position].level + 1)
        for place in plots
        if not why_not_build(game, held, place, cash)
    ]


def why_not_build(game: Position, held: Holdings, place: Place, cash: int) -> Text | None:
    """For a street of a whole group."""
    level, group = held[place.position].level, [held[position] for position in place.group]
    if level == HOTEL:
        return _HAS_A_HOTEL
    if any(title.mortgaged for title in group):
        return cached_msg("To build on the {group} group, lift its mortgages first.", group=place.group_mention)
    if game.settings.even_building and any(title.level < level for title in group):
        return cached_msg("The {group} group must be built on evenly.", group=place.group_mention)
    if place.position in game.table.this_turn.sold_from:
        return cached_msg("A building on {square} cannot be put back in the turn of its sale.", square=place.mention)
    if place.house_cost > cash:
        cost = game.money(place.house_cost)
        return cached_msg("You lack the {cost} to build on the {group} group.", cost=cost, group=place.group_mention)
    if level == HOUSES_IN_A_HOTEL:
        return None if bank_has(game, hotels=1) else _NO_HOTELS
    return None if bank_has(game, houses=1) else _NO_HOUSES


def reasons_not_to_build(game: Position, held: Holdings, cash: int) -> list[Text]:
    """One for each whole group that has room for a building, and cannot have one now."""
    reasons: list[Text] = []
    for group in whole_groups(game, held):
        emptiest_first = sorted(group, key=lambda position: held[position].level)
        causes = [why_not_build(game, held, game.places[position], cash) for position in emptiest_first]
        if causes[0] and all(causes) and causes[0] not in (_HAS_A_HOTEL, *reasons):
            reasons.append(causes[0])
    return reasons


def sell_options(game: Position, held: Holdings) -> list[Option]:
    options = []
    for group in whole_groups(game, held):
        for position in group:
            if (level := held[position].level) and not why_not_sell(game, held, game.places[position]):
                options.append(_sell_option(game.places[position], level))
        if any(held[position].level == HOTEL for position in group) and not bank_has(game, HOUSES_IN_A_HOTEL):
            options.append(_sell_all_option(game.places[group[0]], refund(game, group)))
    return options


def why_not_sell(game: Position, held: Holdings, place: Place) -> Text | None:
    """For a street with a building."""
    level = held[place.position].level
    if game.settings.even_building and any(held[position].level > level for position in place.group):
        return cached_msg("The {group} group must be sold from evenly.", group=place.group_mention)
    return _HOTEL_IS_STUCK if level == HOTEL and not bank_has(game, HOUSES_IN_A_HOTEL) else None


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


def whole_groups(game: Position, held: Holdings) -> list[tuple[int, ...]]:
    return [group for group in game.layout.colour_groups if group[0] in held and held.keys() >= {*group}]


def bank_has(game: Position, houses: int = 0, hotels: int = 0) -> bool:
    if not game.settings.building_shortage:
        return True
    left = stock(game)
    return left.houses >= houses and left.hotels >= hotels


def _sell_all_option(place: Place, amount: int) -> Option:
    label = msg(
        "Sell all the buildings of the {group} group for {amount}",
        group=place.group_mention,
        amount=place.money(amount),
    )
    return make_option(f"sell_all:{place.position}", label, group=_SELL, position=place.position, cost=-amount)


@lru_cache(maxsize=1024)
def _build_option(place: Place, level: int) -> Option:
    cost, rent = place.money(place.house_cost), place.money(place.rents[level])
    if level == HOTEL:
        label = msg("Build a hotel on {square} for {cost} (rent {rent})", square=place, cost=cost, rent=rent)
    else:
        label = msg("Build a house on {square} for {cost} (rent {rent})", square=place, cost=cost, rent=rent)
    return make_option(f"build:{place.position}", label, group=_BUILD, position=place.position, cost=place.house_cost)


@lru_cache(maxsize=1024)
def _sell_option(place: Place, level: int) -> Option:
    if level == HOTEL:
        label = msg("Sell a hotel on {square} for {amount}", square=place, amount=place.money(place.house_refund))
    else:
        label = msg("Sell a house on {square} for {amount}", square=place, amount=place.money(place.house_refund))
    return make_option(f"sell:{place.position}", label, group=_SELL, position=place.position, cost=-place.house_refund)
