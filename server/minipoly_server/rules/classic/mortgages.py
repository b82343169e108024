"""Mortgages: half the price now, and that plus a tenth to lift."""

from collections.abc import Iterable
from functools import lru_cache

from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.titles import Holdings, unimproved
from minipoly_server.rules.game import BANK
from minipoly_server.rules.menus import make_option
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import money, msg, phrase
from minipoly_shared.menu import Option

_MORTGAGE, _LIFT = phrase("Mortgage"), phrase("Lift a mortgage")


def mortgage_options(game: Position, held: Holdings) -> list[Option]:
    return [_mortgage_option(place) for place in unimproved(game, held) if not held[place.position].mortgaged]


def lift_options(game: Position, player: Player, held: Holdings) -> list[Option]:
    return [
        _lift_option(game.places[position])
        for position, title in held.items()
        if title.mortgaged
        and game.places[position].lifting_cost <= player.cash
        and position not in game.table.this_turn.mortgaged
    ]


def mortgage(game: Position, player: Player, place: Place) -> None:
    game.table.titles[place.position].mortgaged = True
    game.table.this_turn.mortgaged.append(place.position)
    what = msg("mortgaging {square}", square=place)
    game.pay(BANK, player, place.mortgage, "mortgage", what, {"position": place.position})


def lift(game: Position, player: Player, place: Place) -> None:
    game.table.titles[place.position].mortgaged = False
    what = msg("lifting the mortgage on {square}", square=place)
    game.pay(player, BANK, place.lifting_cost, "lift", what, {"position": place.position})


def interest_due(game: Position, positions: Iterable[int]) -> int:
    """The interest that is due to the bank as soon as these properties change hands."""
    return sum(game.places[position].interest for position in positions if game.table.titles[position].mortgaged)


@lru_cache(maxsize=1024)
def _mortgage_option(place: Place) -> Option:
    label, position = msg("Mortgage {square} for {amount}", square=place, amount=money(place.mortgage)), place.position
    return make_option(f"mortgage:{position}", label, group=_MORTGAGE, position=position, cost=-place.mortgage)


@lru_cache(maxsize=1024)
def _lift_option(place: Place) -> Option:
    label = msg("Lift the mortgage on {square} for {cost}", square=place, cost=money(place.lifting_cost))
    return make_option(f"lift:{place.position}", label, group=_LIFT, position=place.position, cost=place.lifting_cost)
