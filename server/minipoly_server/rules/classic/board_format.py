"""The keys of a board file, and what each may hold."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from minipoly_server.rules.classic.amounts import Amount, Price
from minipoly_server.rules.classic.board import HOTEL
from minipoly_server.rules.classic.cards import Card
from minipoly_shared.i18n import DOLLARS, msg
from minipoly_shared.text import InvalidValue, Name, checked

FORMAT = 1
MIN_SQUARES, MAX_SQUARES = 12, 60  # With fewer, one roll could pass Go twice.
MAX_CARDS = 50
MAX_LONG_NAME = 60
MAX_CURRENCY = 6
USUAL_FINE = 50


def _long_name(name: str) -> str:
    return checked(name, MAX_LONG_NAME, msg("A name can have up to {most} characters.", most=MAX_LONG_NAME))


def _currency(symbol: str) -> str:
    return checked(symbol, MAX_CURRENCY, msg("A currency can have up to {most} characters.", most=MAX_CURRENCY))


def _hex_colour(colour: str) -> str:
    if len(colour) != 7 or colour[0] != "#" or colour[1:].lower().strip("0123456789abcdef"):
        raise InvalidValue(msg('This must be a colour written as "#rrggbb", such as "#2f9e6e".'))
    return colour.lower()


def _one_for_each_level(rents: list[int]) -> list[int]:
    if len(rents) != HOTEL + 1:
        raise InvalidValue(msg("This must have 6 amounts (bare, 1 to 4 houses, hotel), not {given}.", given=len(rents)))
    return rents


LongName = Annotated[str, AfterValidator(_long_name)]
Stock = Annotated[int, Field(ge=0, le=1000)]
Deck = Annotated[list[Annotated[Card, Field(discriminator="effect")]], Field(max_length=MAX_CARDS)]


class _Section(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid", defer_build=True)


class _Square(_Section):
    name: LongName
    short: Name | None = None
    id: Name | None = None


class Street(_Square):
    kind: Literal["street"]
    group: Name
    price: Price
    house_cost: Price
    rents: Annotated[list[Amount], AfterValidator(_one_for_each_level)]


class Railroad(_Square):
    kind: Literal["railroad"]
    price: Price
    rents: list[Amount] = Field(min_length=1, max_length=MAX_SQUARES)


class Utility(_Square):
    kind: Literal["utility"]
    price: Price
    multipliers: list[Price] = Field(min_length=1, max_length=MAX_SQUARES)


class Tax(_Square):
    kind: Literal["tax"]
    amount: Amount | None = None
    percent: Annotated[int, Field(ge=1, le=100)] | None = None

    @model_validator(mode="after")
    def _has_a_size(self) -> Self:
        if self.amount is None and self.percent is None:
            raise InvalidValue(msg("A tax needs an amount, a percent, or both."))
        return self


class Bonus(_Square):
    kind: Literal["bonus"]
    amount: Amount


class Jail(_Square):
    kind: Literal["jail"]
    fine: Amount | None = None


class Plain(_Square):
    kind: Literal["go", "chance", "chest", "free_parking", "go_to_jail"]


Property: TypeAlias = Street | Railroad | Utility
AnySquare: TypeAlias = Property | Tax | Bonus | Jail | Plain


class BoardFile(_Section):
    format: int
    title: LongName | None = None
    currency: Annotated[str, AfterValidator(_currency)] = DOLLARS.symbol
    currency_after: bool = False
    starting_cash: Amount | None = None
    salary: Amount | None = None
    houses: Stock = 32
    hotels: Stock = 12
    groups: dict[Name, Annotated[str, AfterValidator(_hex_colour)]] = {}
    squares: list[Annotated[AnySquare, Field(discriminator="kind")]]
    chance: Deck = []
    chest: Deck = []
