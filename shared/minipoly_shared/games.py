"""Creating, describing and joining games."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from pydantic import ConfigDict, Field

from minipoly_shared.state import Status
from minipoly_shared.text import Name
from minipoly_shared.wire import Form, I18nField

SeatKind: TypeAlias = Literal["human", "computer", "expert"]


@dataclass(slots=True)
class Preset:
    id: str
    title: str
    description: str
    settings: dict[str, Any]
    description_i18n: I18nField = None


@dataclass(slots=True)
class Ruleset:
    """A game that the server can run. `rules` is help text, and `settings` a JSON Schema."""

    id: str
    title: str
    rules: str
    min_players: int
    max_players: int
    settings: dict[str, Any]
    presets: list[Preset]
    default_preset: str
    takes_board: bool = False
    rules_i18n: I18nField = None


@dataclass(slots=True)
class Rulesets:
    rulesets: list[Ruleset]


class NewGame(Form):
    """What kind of game to make. An unknown field is refused, so that a misspelt one is noticed."""

    model_config = ConfigDict(extra="forbid")

    ruleset: str = Field(examples=["ten", "mini"])
    preset: str | None = Field(default=None, description="The ruleset's `default_preset` unless given")
    settings: dict[str, Any] | None = Field(default=None, description="Overrides the preset's settings")
    board_toml: str | None = Field(default=None, description="A board file, for a ruleset that takes one")
    seats: list[SeatKind] = Field(default=["human", "human"], max_length=64, description="Who plays, in seat order")
    public: bool = Field(default=False, description="Whether anyone can find the game in the list")
    turn_seconds: float | None = Field(
        default=None,
        ge=0,
        le=7 * 24 * 3600,
        description="The time for one menu: 0 for no clock; 60 with two or more humans unless given",
    )
    computer_delay: float = Field(default=0.8, ge=0, le=5, description="Seconds before a computer's choice")


@dataclass(slots=True)
class Seat:
    """A place at the table. A free seat's name is null."""

    kind: str
    name: str | None


@dataclass(slots=True)
class DiceProof:
    """What it takes to check the dice. `entropy` is null until the start, and `secret` until the end."""

    commitment: str
    entropy: str | None
    secret: str | None


@dataclass(slots=True)
class Game:
    """A game's settings and seats. `url` is the link to share, and `settings` is complete."""

    code: str
    url: str
    ruleset: str
    settings: dict[str, Any]
    status: Status
    created: float
    turn_seconds: int | float
    seats: list[Seat]
    dice: DiceProof


@dataclass(slots=True)
class GamePage:
    """Public games, newest first. `next` is the cursor of the following page, or null on the last."""

    games: list[Game]
    next: str | None


class Join(Form):
    """Take the lowest free seat. Repeating a join that brought its own token returns the same seat."""

    name: Name
    entropy: str = Field(default="", pattern=r"^[A-Za-z0-9]*$", max_length=64, description="Mixed into the dice")
    token: str | None = Field(default=None, pattern=r"^[!-~]*$", min_length=22, max_length=256, repr=False)


@dataclass(slots=True)
class Joined:
    seat: int
    token: str


@dataclass(slots=True)
class Accepted:
    """The number of the update that an action made."""

    seq: int
