"""What a Chance or Chest card can say, as a board file writes it."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from minipoly_server.rules.setup import Dollars
from minipoly_shared.i18n import msg
from minipoly_shared.text import Name, checked

MAX_STORY = 120
_TOO_LONG = msg("A card's text can have up to {most} characters.", most=MAX_STORY)

Multiplier = Annotated[int, Field(ge=1, le=1000)]


class _Card(BaseModel):
    """The text is only a story. The instruction is worded from the figures, so the two cannot disagree."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid", defer_build=True)

    text: Annotated[str, AfterValidator(lambda text: text and checked(text, MAX_STORY, _TOO_LONG))] = ""


class AdvanceTo(_Card):
    effect: Literal["advance_to"]
    square: Name  # Its id. Only the board knows its name, so the board words this card.


class AdvanceToNext(_Card):
    effect: Literal["advance_to_next"]
    kind: Literal["railroad", "utility"]
    rent_multiplier: Multiplier = 1
    fresh_roll_multiplier: Multiplier | None = None

    @model_validator(mode="after")
    def _has_one_rent(self) -> Self:
        if self.fresh_roll_multiplier and self.rent_multiplier > 1:
            raise ValueError("may have rent_multiplier or fresh_roll_multiplier, but not both")
        return self

    def instruction(self) -> str:
        advance = f"Advance to the next {self.kind}"
        if self.fresh_roll_multiplier:
            return f"{advance}, where the rent is {self.fresh_roll_multiplier} times a new roll."
        if self.rent_multiplier > 1:
            return f"{advance}, at {self.rent_multiplier} times the usual rent."
        return f"{advance}."


class MoveBy(_Card):
    effect: Literal["move_by"]
    steps: int

    def instruction(self) -> str:
        count = abs(self.steps)
        return f"Go {'forward' if self.steps > 0 else 'back'} {count} square{'s' * (count != 1)}."


class GoToJail(_Card):
    effect: Literal["go_to_jail"]

    def instruction(self) -> str:
        return "Go to jail."


class JailFree(_Card):
    effect: Literal["jail_free"]

    def instruction(self) -> str:
        return "Keep this card: it gets you out of jail once."


class Money(_Card):
    effect: Literal["collect", "pay", "collect_from_each_player", "pay_each_player"]
    amount: Dollars

    def instruction(self) -> str:
        return {
            "collect": f"Collect ${self.amount}.",
            "pay": f"Pay ${self.amount}.",
            "collect_from_each_player": f"Collect ${self.amount} from each player.",
            "pay_each_player": f"Pay each player ${self.amount}.",
        }[self.effect]


class Repairs(_Card):
    effect: Literal["repairs"]
    per_house: Dollars
    per_hotel: Dollars

    def instruction(self) -> str:
        return f"Pay ${self.per_house} a house and ${self.per_hotel} a hotel."


MovingCard: TypeAlias = AdvanceTo | AdvanceToNext | MoveBy
Card: TypeAlias = MovingCard | GoToJail | JailFree | Money | Repairs
