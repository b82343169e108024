"""Events: what happened in an update, in order."""

from typing import Any, Required

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from minipoly_shared.i18n import I18n, Text, as_text


class Side(TypedDict):
    """What one player hands over in a trade. `cards` are the ids of jail cards."""

    cash: int
    positions: list[int]
    cards: list[str]


class Facts(TypedDict, total=False):
    """The figures that an event can have. docs/reference/api.md says which kind has which."""

    seat: int
    menu: str
    option: str
    args: dict[str, Any]
    by: str
    to: int
    steps: int
    payer: int | None
    payee: int | None
    amount: int
    reason: str
    sides: int
    dice: list[int]
    position: int
    positions: list[int]
    cards: list[str]
    level: int
    levels: list[int]
    offer: int
    partner: int
    creditor: int | None
    give: Side
    take: Side
    deck: str
    effect: str
    per_house: int
    per_hotel: int
    name: str
    said: str


@with_config(ConfigDict(extra="allow"))
class Event(Facts, total=False):
    """One thing that happened. All but a `choice` have a `text` for people.

    - `choice {seat, menu, option, args?, by}` comes first in the update that it causes.
    - `roll {seat}` is a throw of dice that everyone sees.
    - `move {seat, to, steps}`: `steps` is negative going back, and 0 for a jump.
    - `payment {payer, payee, amount, reason}` is every change of cash; null is the bank.
    - `chat {seat}`: `text` is what was said, and nothing else. In a hosted game it also has the `name`.
    - `guest_chat {name, said}` is from someone without a seat: a spectator, or a player of another game in the series.

    An event of any kind that used the dice has `sides` and `dice`, and no other has.
    """

    kind: Required[str]
    text: str
    text_i18n: I18n


def make_event(kind: str, text: Text, facts: Facts) -> Event:
    return {"kind": kind, "text": text.english, "text_i18n": as_text(text).i18n, **facts}
