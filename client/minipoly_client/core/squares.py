"""What both terminals say about a square."""

from minipoly_client.text import amount, joined, msg, on_the_board, render, say, tr
from minipoly_shared.board import Board, Square
from minipoly_shared.state import Deed, Player, State


def name_of(square: Square) -> str:
    return on_the_board(square.name)


def tile_name(square: Square) -> str:
    return square.short or name_of(square)


def deed_at(square: Square, state: State) -> Deed | None:
    return next((deed for deed in state.deeds if deed.position == square.position), None)


def owner_of(square: Square, state: State) -> int | None:
    return deed.owner if (deed := deed_at(square, state)) else None


def group_of(square: Square, board: Board) -> list[Square]:
    """The whole group, with this square in it."""
    return [each for each in board.squares if each is square or (each.group and each.group == square.group)]


def rest_of_group(square: Square, board: Board, state: State) -> str:
    """Who holds each of the others, or nothing if there are none."""
    owners = [(each, owner_of(each, state)) for each in group_of(square, board) if each is not square]
    others = [
        msg("{square} ({owner})", square=name_of(each), owner=msg("unsold") if seat is None else state.player(seat))
        for each, seat in owners
    ]
    return tr("In its group: {others}.", others=joined(others, "commas")) if others else ""


def visitors(square: Square, state: State) -> list[Player]:
    return [player for player in state.players if player.position == square.position and not player.out]


def rent_of(priced: Square | Deed, *, brief: bool = False) -> str:
    return render(priced.rent, priced.rent_i18n, brief=brief)


def ownership(square: Square, state: State) -> dict[str, str]:
    """Its price, its owner and its rent now, by their labels."""
    facts = {} if square.price is None else {tr("Price"): amount(square.price), tr("Owner"): tr("the bank")}
    if deed := deed_at(square, state):
        facts[tr("Owner")] = say(state.player(deed.owner).mention)
        rent = tr("Rent now, {level}", level=render(deed.level_label)) if deed.level_label else tr("Rent now")
        facts[rent] = tr("mortgaged") if deed.mortgaged else rent_of(deed)
    return facts
