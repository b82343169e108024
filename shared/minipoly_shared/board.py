"""The board, as a client draws it."""

from dataclasses import dataclass, field
from typing import Annotated

from minipoly_shared.i18n import DOLLARS, Currency
from minipoly_shared.wire import OMITTED_IF_EMPTY, OMITTED_IF_NONE, I18nField, I18nList


@dataclass(slots=True, kw_only=True)
class Square:
    """One square. `text` says in a line what it does, and `details` is its full table of rents.

    `rent` is the bare rent in a few characters, and `colour` is `#rrggbb`. `rents` go by level for a street, and by
    how many the owner has for a railroad or a utility. A utility's multiply the roll. One level costs `house_cost`,
    and sells for `house_refund`. `short` is a name for a small tile, if the whole one would not do.
    """

    position: int
    name: str
    kind: str
    row: int
    column: int
    price: int | None = None
    rent: str | None = None
    colour: str | None = None
    text: str = ""
    details: list[str] = field(default_factory=list)
    group: Annotated[str | None, OMITTED_IF_EMPTY] = None
    rents: Annotated[list[int], OMITTED_IF_EMPTY] = field(default_factory=list)
    house_cost: Annotated[int | None, OMITTED_IF_NONE] = None
    house_refund: Annotated[int | None, OMITTED_IF_NONE] = None
    short: Annotated[str | None, OMITTED_IF_EMPTY] = None
    rent_i18n: I18nField = None
    text_i18n: I18nField = None
    details_i18n: I18nList = field(default_factory=list)


@dataclass(slots=True, weakref_slot=True)
class Board:
    """Squares on a grid, in the order of play. Row 0 is the top."""

    rows: int
    columns: int
    squares: list[Square]
    translatable: Annotated[bool, OMITTED_IF_EMPTY] = False  # Whether its names are messages, not a host's own text.
    title: Annotated[str | None, OMITTED_IF_EMPTY] = None
    currency: Annotated[str | None, OMITTED_IF_EMPTY] = None  # Dollars unless given.
    currency_after: Annotated[bool, OMITTED_IF_EMPTY] = False

    def money_unit(self) -> Currency:
        return Currency(self.currency or DOLLARS.symbol, self.currency_after)
