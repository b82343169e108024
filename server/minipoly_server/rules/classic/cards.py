"""What a Chance or Chest card can say, as a board file writes it."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from minipoly_server.rules.classic.amounts import Amount, Price
from minipoly_shared.i18n import Currency, Text, money, msg, plural
from minipoly_shared.text import InvalidValue, Name, checked

MAX_STORY = 120
_TOO_LONG = msg("A card's text can have up to {most} characters.", most=MAX_STORY)


class _Card(BaseModel):
    """The text is only a story. The instruction is worded from the figures, so the two cannot disagree."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid", defer_build=True)

    text: Annotated[str, AfterValidator(lambda text: text and checked(text, MAX_STORY, _TOO_LONG))] = ""


class AdvanceTo(_Card):
    effect: Literal["advance_to"]
    square: Name  # Its id. Only the board knows its name, so `Layout.card_text` words this card.


class AdvanceToNext(_Card):
    effect: Literal["advance_to_next"]
    kind: Literal["railroad", "utility"]
    rent_multiplier: Annotated[int, Field(ge=1, le=1000)] = 1
    fresh_roll_multiplier: Price | None = None

    @model_validator(mode="after")
    def _has_one_rent(self) -> Self:
        if self.fresh_roll_multiplier and self.rent_multiplier > 1:
            raise InvalidValue(msg("A card may have rent_multiplier or fresh_roll_multiplier, but not both."))
        return self

    def instruction(self, currency: Currency) -> Text:
        target = msg("the next railroad") if self.kind == "railroad" else msg("the next utility")
        if times := self.fresh_roll_multiplier:
            return msg("Advance to {target}, where the rent is {times} times a new roll.", target=target, times=times)
        if (times := self.rent_multiplier) > 1:
            return msg("Advance to {target}, at {times} times the usual rent.", target=target, times=times)
        return msg("Advance to {target}.", target=target)


class MoveBy(_Card):
    effect: Literal["move_by"]
    steps: int

    def instruction(self, currency: Currency) -> Text:
        if self.steps > 0:
            return plural("Go forward {count} square.", "Go forward {count} squares.", count=self.steps)
        return plural("Go back {count} square.", "Go back {count} squares.", count=-self.steps)


class GoToJail(_Card):
    effect: Literal["go_to_jail"]

    def instruction(self, currency: Currency) -> Text:
        return msg("Go to jail.")


class JailFree(_Card):
    effect: Literal["jail_free"]

    def instruction(self, currency: Currency) -> Text:
        return msg("Keep this card: it gets you out of jail once.")


class Money(_Card):
    effect: Literal["collect", "pay", "collect_from_each_player", "pay_each_player"]
    amount: Amount

    def instruction(self, currency: Currency) -> Text:
        amount = money(self.amount, currency)
        match self.effect:
            case "collect":
                return msg("Collect {amount}.", amount=amount)
            case "pay":
                return msg("Pay {amount}.", amount=amount)
            case "collect_from_each_player":
                return msg("Collect {amount} from each player.", amount=amount)
            case "pay_each_player":
                return msg("Pay each player {amount}.", amount=amount)


class Repairs(_Card):
    effect: Literal["repairs"]
    per_house: Amount
    per_hotel: Amount

    def instruction(self, currency: Currency) -> Text:
        house, hotel = money(self.per_house, currency), money(self.per_hotel, currency)
        return msg("Pay {house} a house and {hotel} a hotel.", house=house, hotel=hotel)


MovingCard: TypeAlias = AdvanceTo | AdvanceToNext | MoveBy
Card: TypeAlias = MovingCard | GoToJail | JailFree | Money | Repairs
