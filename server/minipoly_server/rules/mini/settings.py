"""What a host may change in the fourteen-square game, and its rules as players read them."""

from typing import Self

from pydantic import Field, model_validator

from minipoly_server.rules.setup import STARTING_CASH, Amount, Settings, make_preset
from minipoly_shared.i18n import joined, money, msg, phrase
from minipoly_shared.text import InvalidValue


class MiniSettings(Settings):
    starting_cash: Amount = Field(500, title=STARTING_CASH)
    cash_limit: Amount = Field(
        1000, title=phrase("Cash limit"), description=phrase("The first to hold more than this wins")
    )
    rent_percent: int = Field(
        10, ge=0, le=1000, title=phrase("Rent"), description=phrase("In percent of the price, rounded down")
    )

    @model_validator(mode="after")
    def _limit_is_not_below_start(self) -> Self:
        if self.cash_limit < self.starting_cash:
            cause = msg("The cash limit must be at least the starting cash of {cash}.", cash=money(self.starting_cash))
            raise InvalidValue(cause, field="cash_limit")
        return self


PRESETS = (
    make_preset("original", phrase("Original"), msg("the first past {limit} wins", limit=money(1000))),
    make_preset(
        "landlord",
        phrase("Landlord"),
        msg("higher rents, and a race past {limit}; buying is a real decision", limit=money(1500)),
        rent_percent=25,
        cash_limit=1500,
    ),
)

_PARAGRAPHS = (
    msg(
        "Two players take turns to roll one die and move anticlockwise round fourteen squares. The amounts here are "
        "the usual ones; a game's settings may change them."
    ),
    msg(
        "Each starts with {cash}, and collects {salary} for passing or landing on Go.",
        cash=money(500),
        salary=money(200),
    ),
    msg(
        "Land on an unsold property and you may buy it. It is never sold again. Land on your opponent's and you pay "
        "10% of its price."
    ),
    msg(
        "Chance and Chest each draw one of six cards, which move you, pay you or cost you. Go to Jail moves you to "
        "Jail without a salary, and costs {fine}. Nothing happens on Jail or Free Parking, and no turn is ever missed.",
        fine=money(50),
    ),
    msg(
        "The game ends the moment that a player has less than {zero} and loses, or more than {limit} and wins. "
        "Exactly {zero} or {limit} plays on.",
        zero=money(0),
        limit=money(1000),
    ),
    msg("At the round limit the highest worth wins: cash plus the price of each property."),
)
HELP = joined(_PARAGRAPHS, "paragraphs")
