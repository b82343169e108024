"""Mortgages: half the price now, and that plus a tenth to lift."""

from collections.abc import Iterable
from functools import lru_cache

from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.titles import Holdings, unimproved
from minipoly_server.rules.game import BANK
from minipoly_server.rules.menus import make_option
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import Text, cached_msg, msg, phrase
from minipoly_shared.menu import Option

_MORTGAGE, _LIFT = phrase("Mortgage"), phrase("Lift a mortgage")
_SAME_TURN = msg("A mortgage cannot be lifted in the turn that it was made.")


def mortgage_options(game: Position, held: Holdings) -> list[Option]:
    return [_mortgage_option(place) for place in unimproved(game, held) if not held[place.position].mortgaged]


def why_not_mortgage(held: Holdings, place: Place) -> Text | None:
    if any(position in held and held[position].level for position in place.group):
        return msg("Sell the buildings of its group before you mortgage {square}.", square=place)
    return None


def lift_options(game: Position, held: Holdings, cash: int) -> list[Option]:
    places = (game.places[position] for position, title in held.items() if title.mortgaged)
    return [_lift_option(place, lifting_cost(game, place)) for place in places if not why_not_lift(game, place, cash)]


def why_not_lift(game: Position, place: Place, cash: int) -> Text | None:
    if place.position in game.table.this_turn.mortgaged:
        return _SAME_TURN
    if (cost := lifting_cost(game, place)) > cash:
        return cached_msg(
            "You lack the {cost} to lift the mortgage on {square}.", cost=game.money(cost), square=place.mention
        )
    return None


def lifting_cost(game: Position, place: Place) -> int:
    """Someone who paid the interest on receiving a mortgage need not pay it again, if they lift it before they roll."""
    return place.mortgage if place.position in game.table.interest_paid else place.lifting_cost


def note_interest_paid(game: Position, positions: Iterable[int]) -> None:
    table = game.table
    table.interest_paid = sorted({*table.interest_paid, *(each for each in positions if table.titles[each].mortgaged)})


def forget_interest_paid(game: Position, player: Player) -> None:
    table = game.table
    table.interest_paid = [each for each in table.interest_paid if table.titles[each].owner != player.seat]


def mortgage(game: Position, player: Player, place: Place) -> None:
    game.table.titles[place.position].mortgaged = True
    game.table.this_turn.mortgaged.append(place.position)
    what = msg("mortgaging {square}", square=place)
    game.pay(BANK, player, place.mortgage, "mortgage", what, {"position": place.position})


def lift(game: Position, player: Player, place: Place) -> None:
    game.table.titles[place.position].mortgaged = False
    what = msg("lifting the mortgage on {square}", square=place)
    game.pay(player, BANK, lifting_cost(game, place), "lift", what, {"position": place.position})
    game.table.interest_paid = [position for position in game.table.interest_paid if position != place.position]


def interest_due(game: Position, positions: Iterable[int]) -> int:
    """The interest that is due to the bank as soon as these properties change hands."""
    return sum(game.places[position].interest for position in positions if game.table.titles[position].mortgaged)


@lru_cache(maxsize=1024)
def _mortgage_option(place: Place) -> Option:
    label, position = (
        msg("Mortgage {square} for {amount}", square=place, amount=place.money(place.mortgage)),
        place.position,
    )
    return make_option(f"mortgage:{position}", label, group=_MORTGAGE, position=position, cost=-place.mortgage)


@lru_cache(maxsize=1024)
def _lift_option(place: Place, cost: int) -> Option:
    label = msg("Lift the mortgage on {square} for {cost}", square=place, cost=place.money(cost))
    return make_option(f"lift:{place.position}", label, group=_LIFT, position=place.position, cost=cost)
