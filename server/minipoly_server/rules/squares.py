"""Builds the squares and deeds that clients draw, from the catalogue's messages."""

from collections.abc import Sequence

from minipoly_server.rules.frozen import FrozenDeed
from minipoly_shared.board import Square
from minipoly_shared.i18n import DOLLARS, Currency, Text, money, msg, split
from minipoly_shared.state import Deed

NOTHING_HAPPENS = msg("Nothing happens")
DRAW_A_CARD = msg("Draw a card")


def make_square(
    position: int,
    name: str,
    kind: str,
    cell: tuple[int, int],
    summary: Text,
    *,
    details: Sequence[Text] = (),
    short: str | None = None,
    colour: str | None = None,
    price: int | None = None,
    rent: Text | None = None,
    rents: Sequence[int] = (),
    group: str | None = None,
    house_cost: int | None = None,
    house_refund: int | None = None,
) -> Square:
    """`cell` is the (row, column). The arguments from `price` on are for a property."""
    lines, lines_i18n = split(details)
    return Square(
        position=position,
        name=name,
        short=short,
        kind=kind,
        row=cell[0],
        column=cell[1],
        colour=colour,
        text=summary.english,
        text_i18n=summary.i18n,
        details=lines,
        details_i18n=lines_i18n,
        price=price,
        rent=rent.english if rent else None,
        rent_i18n=rent.i18n if rent else None,
        rents=[*rents],
        group=group,
        house_cost=house_cost,
        house_refund=house_refund,
    )


def make_deed(
    position: int, owner: int, rent: Text, *, level: int = 0, level_label: str = "", mortgaged: bool = False
) -> Deed:
    return FrozenDeed(
        position=position,
        owner=owner,
        level=level,
        level_label=level_label,
        mortgaged=mortgaged,
        rent=rent.english,
        rent_i18n=rent.i18n,
    )


def salary_summary(salary: int, currency: Currency = DOLLARS) -> Text:
    return msg("Collect {amount}", amount=money(salary, currency)) if salary else msg("No salary")
