"""What a host may change in the ten-space game, and its rules as players read them."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from minipoly_server.rules.setup import Amount, Settings, make_preset
from minipoly_shared.i18n import joined, money, msg, phrase
from minipoly_shared.text import InvalidValue


def _low_to_high(bounds: tuple[int, int]) -> tuple[int, int]:
    if bounds[0] > bounds[1]:
        raise InvalidValue(msg("The lower amount must come first."))
    return bounds


AmountRange = Annotated[tuple[Amount, Amount], AfterValidator(_low_to_high)]


class TenSettings(Settings):
    railroad_rent: Amount = Field(35, title=phrase("Railroad rent"))
    telephone_multiplier: int = Field(
        8, ge=0, le=10_000, title=phrase("Telephone rent"), description=phrase("Times the die")
    )
    renovation_cost: Amount = Field(50, title=phrase("Renovation cost"))
    luck_gain: AmountRange = Field(
        (100, 200), title=phrase("Good luck"), description=phrase("The least and most collected")
    )
    luck_loss: AmountRange = Field((50, 100), title=phrase("Bad luck"), description=phrase("The least and most paid"))
    cash_target: Amount | None = Field(
        None, title=phrase("Cash target"), description=phrase("The first to hold this much wins")
    )

    @model_validator(mode="after")
    def _target_is_above_start(self) -> Self:
        if self.cash_target is not None and self.cash_target <= self.starting_cash:
            cause = msg("The cash target must be above the starting cash of {cash}.", cash=money(self.starting_cash))
            raise InvalidValue(cause, field="cash_target")
        return self


PRESETS = (
    make_preset("quick", phrase("Quick"), msg("the original rules; richest after 30 rounds"), round_limit=30),
    make_preset("cutthroat", phrase("Cutthroat"), msg("no salary; play to bankruptcy"), salary=0, round_limit=100),
    make_preset("original", phrase("Original"), msg("exactly as written; rarely ends by itself")),
)

_PARAGRAPHS = (
    msg(
        "Two players take turns to roll one die and move clockwise round ten spaces. The amounts here are the usual "
        "ones; a game's settings may change them."
    ),
    msg(
        "Each starts with {cash}, and collects {salary} for passing or landing on Go.",
        cash=money(200),
        salary=money(200),
    ),
    msg(
        "Land on the bank's property and you may buy it. Land on your opponent's and you pay its rent, even if they "
        "are in jail. The Telephone Company charges 8 times the die that you just rolled."
    ),
    msg(
        "Land on a house of your own and you may renovate it for {cost}, which raises its rent to twice as much "
        "plus {extra}.",
        cost=money(50),
        extra=money(1),
    ),
    msg(
        "Jail Time makes you miss your next turn. On ?, roll again for luck: 2, 3 or 5 collects {least_gain} to "
        "{most_gain}, 4 or 6 costs {least_loss} to {most_loss}, and 1 sends you to Jail Time.",
        least_gain=money(100),
        most_gain=money(200),
        least_loss=money(50),
        most_loss=money(100),
    ),
    msg(
        "If you cannot pay, you sell properties to the bank for half their price, and lose their renovations. With "
        "nothing left to sell you are bankrupt, and your opponent wins."
    ),
    msg(
        "At the round limit the highest worth wins: cash plus the price of each property. Renovations add nothing "
        "to worth."
    ),
    msg(
        "Ownership is one number. Its nth digit from the right is space n: 0 for the bank, 1 or 2 for the first or "
        "second player, 3 or 4 once they have renovated it."
    ),
)
HELP = joined(_PARAGRAPHS, "paragraphs")
