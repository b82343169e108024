"""What a host may change in the fourteen-square game, and what its players are told."""

from typing import Self

from pydantic import Field, model_validator

from minipoly_server.rules.setup import Dollars, Settings
from minipoly_shared.games import Preset


class MiniSettings(Settings):
    starting_cash: Dollars = Field(500, title="Starting cash")
    cash_limit: Dollars = Field(1000, title="Cash limit", description="The first to hold more than this wins")
    rent_percent: int = Field(10, ge=0, le=1000, title="Rent", description="In percent of the price, rounded down")

    @model_validator(mode="after")
    def _limit_is_ahead(self) -> Self:
        if self.cash_limit < self.starting_cash:
            raise ValueError(f"cash_limit must not be below starting_cash ({self.starting_cash})")
        return self


PRESETS = (
    Preset("original", "Original", "the first past $1000 wins", {}),
    Preset(
        "landlord",
        "Landlord",
        "higher rents, and a race past $1500; buying is a real decision",
        {"rent_percent": 25, "cash_limit": 1500},
    ),
)

HELP = """\
Two players take turns to roll one die and move anticlockwise round fourteen squares. The amounts here are the \
usual ones; a game's settings may change them.

Each starts with $500, and collects $200 for passing or landing on Go.

Land on an unsold property and you may buy it. It is never sold again. Land on your opponent's and you pay 10% \
of its price.

Chance and Chest each draw one of six cards, which move you, pay you or cost you. Go to Jail moves you to Jail \
without a salary, and costs $50. Nothing happens on Jail or Free Parking, and no turn is ever missed.

The game ends the moment that a player has less than $0 and loses, or more than $1000 and wins. Exactly $0 or \
$1000 plays on.

At the round limit the highest worth wins: cash plus the price of each property."""
