"""The part of a game's stored state that every ruleset has."""

from dataclasses import dataclass, field

from minipoly_shared.i18n import I18n, Text
from minipoly_shared.text import mention


@dataclass(slots=True)
class Player:
    seat: int
    name: str
    cash: int
    position: int = 0
    jailed: bool = False
    out: bool = False

    @property
    def mention(self) -> Text:
        return mention(self.seat, self.name)


@dataclass(slots=True)
class Ending:
    """Who won and why. `text` and `text_i18n` say it in a sentence."""

    winners: list[int]
    reason: str
    text: str
    text_i18n: I18n = None


@dataclass(slots=True, kw_only=True)
class Table:
    """Plain data that is stored as JSON. A ruleset adds its own fields, each with a default."""

    players: dict[int, Player]  # By seat, in seat order. Seats may have gaps.
    round: int = 0  # 0 until the game starts.
    turn: int = 0
    first: int = 0  # Each round begins with this seat, or the next one that is still in.
    time_is_up: bool = False  # Then the round in progress is the last.
    result: Ending | None = None
    went_out: list[int] = field(default_factory=list)  # Seats, the earliest first. Format 1 did not record it.
