"""Mortgages: half the price now, and that plus a tenth to lift."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.titles import Holdings, unimproved
from minipoly_server.rules.game import BANK
from minipoly_server.rules.table import Player
from minipoly_shared.menu import Option

if TYPE_CHECKING:
    from minipoly_server.rules.classic.game import Classic


def mortgage_options(game: Classic, held: Holdings) -> list[Option]:
    return [_mortgage_option(place) for place in unimproved(game, held) if not held[place.position].mortgaged]


def lift_options(game: Classic, player: Player, held: Holdings) -> list[Option]:
    return [
        _lift_option(game.places[position])
        for position, title in held.items()
        if title.mortgaged
        and game.places[position].lifting_cost <= player.cash
        and position not in game.table.this_turn.mortgaged
    ]


def mortgage(game: Classic, player: Player, place: Place) -> None:
    game.table.titles[place.position].mortgaged = True
    game.table.this_turn.mortgaged.append(place.position)
    game.pay(BANK, player, place.mortgage, "mortgage", f"mortgaging {place.name}")


def lift(game: Classic, player: Player, place: Place) -> None:
    game.table.titles[place.position].mortgaged = False
    game.pay(player, BANK, place.lifting_cost, "lift", f"lifting the mortgage on {place.name}")


def interest_due(game: Classic, positions: Iterable[int]) -> int:
    """What whoever receives these properties owes the bank at once."""
    return sum(game.places[position].interest for position in positions if game.table.titles[position].mortgaged)


@lru_cache(maxsize=1024)
def _mortgage_option(place: Place) -> Option:
    return Option(f"mortgage:{place.position}", f"Mortgage {place.name} for ${place.mortgage}", "Mortgage")


@lru_cache(maxsize=1024)
def _lift_option(place: Place) -> Option:
    label = f"Lift the mortgage on {place.name} for ${place.lifting_cost}"
    return Option(f"lift:{place.position}", label, "Lift a mortgage")
