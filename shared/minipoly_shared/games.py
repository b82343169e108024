"""Creating, describing and joining games."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import ConfigDict, Field

from minipoly_shared.state import Status
from minipoly_shared.text import Name
from minipoly_shared.wire import OMITTED_IF_EMPTY, Form, I18nField

SeatKind: TypeAlias = Literal["human", "computer", "expert"]
Order: TypeAlias = Literal["seats", "random"]
Token: TypeAlias = Annotated[str | None, Field(pattern=r"^[!-~]*$", min_length=22, max_length=256)]

WEEK_SECONDS = 7 * 24 * 3600


@dataclass(slots=True)
class Preset:
    id: str
    title: str
    description: str
    settings: dict[str, Any]
    description_i18n: I18nField = None


@dataclass(slots=True)
class OfferedBoard:
    """A board that the server's operator offers to everyone."""

    name: str
    title: str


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
    boards: Annotated[list[OfferedBoard], OMITTED_IF_EMPTY] = field(default_factory=list)
    rules_i18n: I18nField = None


@dataclass(slots=True)
class Rulesets:
    """`features` are as in a snapshot."""

    rulesets: list[Ruleset]
    features: list[str] = field(default_factory=list)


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
        le=WEEK_SECONDS,
        description="The time for one menu: 0 for no clock; 60 with two or more humans unless given",
    )
    computer_delay: float = Field(default=0.8, ge=0, le=5, description="Seconds before a computer's choice")
    hosted: bool = Field(default=False, description="Whether a host runs the table. It then waits for their `start`")
    order: Order = Field(default="seats", description="`random` lets the dice pick who goes first")
    minutes: float | None = Field(
        default=None,
        gt=0,
        le=WEEK_SECONDS // 60,
        description="The playing time, after which the round in progress is the last",
    )
    names: list[Name] = Field(
        default=[], max_length=8, description="Of those about to join. The game is not made if one would be refused"
    )
    club: str | None = Field(
        default=None, repr=False, description="The code of the club that it counts for. Send a member's bearer token"
    )


@dataclass(slots=True)
class Seat:
    """A place at the table. A free seat's name is null. A hosted rematch keeps it for the player in `kept_for`."""

    kind: str
    name: str | None
    kept_for: Annotated[str | None, OMITTED_IF_EMPTY] = None


@dataclass(slots=True)
class Series:
    """The games before a hosted rematch: the last one's code, how many there were, and the wins by name."""

    previous: str
    played: int
    wins: dict[str, int]


@dataclass(slots=True)
class DiceProof:
    """What it takes to check the dice. `entropy` is null until the start, and `secret` until the end."""

    commitment: str
    entropy: str | None
    secret: str | None


@dataclass(slots=True)
class Game:
    """A game's settings and seats. `url` is the link to share, and `settings` is complete.

    `summary` tells someone who is about to sit down how this game differs from the usual one. `present`, in the
    public list only, is how many people are connected. `club_id` is the `id` of its club, which opens nothing.
    """

    code: str
    url: str
    ruleset: str
    settings: dict[str, Any]
    status: Status
    created: float
    turn_seconds: int | float
    seats: list[Seat]
    dice: DiceProof
    hosted: Annotated[bool, OMITTED_IF_EMPTY] = False
    order: str = "seats"
    minutes: Annotated[float | None, OMITTED_IF_EMPTY] = None
    series: Annotated[Series | None, OMITTED_IF_EMPTY] = None
    summary: Annotated[str, OMITTED_IF_EMPTY] = ""
    summary_i18n: I18nField = None
    present: Annotated[int, OMITTED_IF_EMPTY] = 0
    club_id: Annotated[str | None, OMITTED_IF_EMPTY] = None


@dataclass(slots=True)
class Created(Game):
    """A new game. A hosted one comes with `host_token`, which is never given out again."""

    host_token: Annotated[str | None, OMITTED_IF_EMPTY] = field(default=None, repr=False)


@dataclass(slots=True)
class GameSetup:
    """The fields of a Game that can change while a hosted game waits to start."""

    settings: dict[str, Any]
    seats: list[Seat]
    turn_seconds: int | float
    order: str
    minutes: float | None
    summary: str
    summary_i18n: I18nField = None


@dataclass(slots=True)
class GamePage:
    """Public games, newest first. `next` is the cursor of the following page, or null on the last."""

    games: list[Game]
    next: str | None


class Join(Form):
    """Take the lowest free seat. Repeating a join that brought its own token returns the same seat."""

    name: Name
    entropy: str = Field(default="", pattern=r"^[A-Za-z0-9]*$", max_length=64, description="Mixed into the dice")
    token: Token = Field(default=None, repr=False)
    previous_token: Token = Field(
        default=None, repr=False, description="In a hosted rematch: the token of one's seat in the game before"
    )
    seat: int | None = Field(default=None, ge=0, description="In a running hosted game: the seat to ask the host for")
    member_token: Token = Field(
        default=None, repr=False, description="In a club's game: a member's token. Without it, one plays as a guest"
    )


@dataclass(slots=True)
class Joined:
    """`entropy_unused` means that the seat had been taken already, from another device and with other entropy."""

    seat: int
    token: str
    entropy_unused: Annotated[bool, OMITTED_IF_EMPTY] = False


@dataclass(slots=True)
class Asked:
    """The host has been asked for a seat, and sees the same `code`. Repeat the join to learn the answer."""

    seat: int
    token: str
    code: str
    expires: float


@dataclass(slots=True)
class Accepted:
    """The number of the update that an action made."""

    seq: int
