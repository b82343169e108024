"""What a host may change in the ten-space game, and what its players are told."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from minipoly_server.rules.setup import Dollars, Settings
from minipoly_shared.games import Preset


def _low_to_high(bounds: tuple[int, int]) -> tuple[int, int]:
    if bounds[0] > bounds[1]:
        raise ValueError("must be [low, high], with the lower amount first")
    return bounds


DollarRange = Annotated[tuple[Dollars, Dollars], AfterValidator(_low_to_high)]


class TenSettings(Settings):
    railroad_rent: Dollars = Field(35, title="Railroad rent")
    telephone_multiplier: int = Field(8, ge=0, le=10_000, title="Telephone rent", description="Times the die")
    renovation_cost: Dollars = Field(50, title="Renovation cost")
    luck_gain: DollarRange = Field((100, 200), title="Good luck", description="The least and most collected")
    luck_loss: DollarRange = Field((50, 100), title="Bad luck", description="The least and most paid")
    cash_target: Dollars | None = Field(None, title="Cash target", description="The first to hold this much wins")

    @model_validator(mode="after")
    def _target_is_ahead(self) -> Self:
        if self.cash_target is not None and self.cash_target <= self.starting_cash:
            raise ValueError(f"cash_target must be above starting_cash ({self.starting_cash})")
        return self


PRESETS = (
    Preset("quick", "Quick", "the original rules; richest after 30 rounds", {"round_limit": 30}),
    Preset("cutthroat", "Cutthroat", "no salary; play to bankruptcy", {"salary": 0, "round_limit": 100}),
    Preset("original", "Original", "exactly as written; rarely ends by itself", {}),
)

HELP = """\
Two players take turns to roll one die and move clockwise round ten spaces. The amounts here are the usual \
ones; a game's settings may change them.

Each starts with $200, and collects $200 for passing or landing on Go.

Land on the bank's property and you may buy it. Land on your opponent's and you pay its rent, even if they are \
in jail. The Telephone Company charges 8 times the die that you just rolled.

Land on a house of your own and you may renovate it for $50, which raises its rent to twice as much plus $1.

Jail Time makes you miss your next turn. On ?, roll again for luck: 2, 3 or 5 collects $100 to $200, 4 or 6 \
costs $50 to $100, and 1 sends you to Jail Time.

If you cannot pay, you sell properties to the bank for half their price, and lose their renovations. With nothing \
left to sell you are bankrupt, and your opponent wins.

At the round limit the highest worth wins: cash plus the price of each property. Renovations add nothing to worth.

Ownership is one number. Its nth digit from the right is space n: 0 for the bank, 1 or 2 for the first or second \
player, 3 or 4 once they have renovated it."""
