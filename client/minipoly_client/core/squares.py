"""What both terminals say about a square."""

from minipoly_client.text import amount, render, say, tr
from minipoly_shared.board import Square
from minipoly_shared.state import Deed, Player, State


def deed_at(square: Square, state: State) -> Deed | None:
    return next((deed for deed in state.deeds if deed.position == square.position), None)


def visitors(square: Square, state: State) -> list[Player]:
    return [player for player in state.players if player.position == square.position and not player.out]


def rent_of(priced: Square | Deed) -> str:
    return render(priced.rent, priced.rent_i18n)


def ownership(square: Square, state: State) -> dict[str, str]:
    """Its price, its owner and its rent now, by their labels."""
    facts = {} if square.price is None else {tr("Price"): amount(square.price), tr("Owner"): tr("the bank")}
    if deed := deed_at(square, state):
        facts[tr("Owner")] = say(state.player(deed.owner).mention)
        rent = tr("Rent now, {level}", level=render(deed.level_label)) if deed.level_label else tr("Rent now")
        facts[rent] = tr("mortgaged") if deed.mortgaged else rent_of(deed)
    return facts
