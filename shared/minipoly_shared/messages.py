"""What the server sends about a game in progress, and the record that it leaves."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from minipoly_shared.board import Board
from minipoly_shared.controls import Controls
from minipoly_shared.errors import Problem
from minipoly_shared.events import Event
from minipoly_shared.games import DiceProof, Game, GameSetup
from minipoly_shared.state import State
from minipoly_shared.wire import OMITTED_IF_EMPTY


@dataclass(slots=True, kw_only=True)
class Snapshot:
    """Enough to draw everything. `seat` is null without a token, and `events` are the latest few dozen.

    `features` names what this server has that the first release lacked: `controls` and `hosted`.
    `earlier` is the `before` with which the log goes on backwards from `events`, unless they are the first.
    """

    type: Literal["snapshot"] = "snapshot"
    seq: int
    seat: int | None
    now: float
    game: Game
    board: Board
    state: State
    events: list[Event]
    features: list[str] = field(default_factory=list)
    earlier: Annotated[str | None, OMITTED_IF_EMPTY] = None


@dataclass(slots=True, kw_only=True)
class Update:
    """One change, the same for everyone. `seq` rises by exactly 1; `dice` comes at the start and the end.

    `setup` comes with every update of a hosted game until it has started, and `board` if a house rule has changed.
    """

    type: Literal["update"] = "update"
    seq: int
    events: list[Event]
    state: State
    dice: Annotated[DiceProof | None, OMITTED_IF_EMPTY] = None
    setup: Annotated[GameSetup | None, OMITTED_IF_EMPTY] = None
    board: Annotated[Board | None, OMITTED_IF_EMPTY] = None


@dataclass(slots=True, kw_only=True)
class Presence:
    """Who is connected. Only for show: it is not recorded, and no rule depends on it."""

    type: Literal["presence"] = "presence"
    connected: list[int]
    spectators: int


@dataclass(slots=True, kw_only=True)
class Pong:
    """The answer to `ping`."""

    type: Literal["pong"] = "pong"
    now: float


@dataclass(slots=True, kw_only=True)
class Done:
    """Tells its sender that the action with this `key` has taken effect, as update `seq`."""

    type: Literal["done"] = "done"
    key: str
    seq: int


@dataclass(slots=True, kw_only=True)
class Error(Problem):
    """A refusal, to the sender alone, with the `menu` or the `key` that the refused action had."""

    type: Literal["error"] = "error"
    menu: Annotated[str | None, OMITTED_IF_EMPTY] = None
    key: Annotated[str | None, OMITTED_IF_EMPTY] = None


ServerFrame: TypeAlias = Annotated[
    Snapshot | Update | Controls | Presence | Pong | Done | Error, Field(discriminator="type")
]


@dataclass(slots=True)
class RecordPage:
    """Updates exactly as they were sent. `next` is the following page's `after`, or null on the last."""

    game: Game
    board: Board
    updates: list[Update]
    next: int | None


@dataclass(slots=True)
class LogPage:
    """Events in the order in which they happened. `earlier` is the `before` of the page ahead of them, if any."""

    events: list[Event]
    earlier: str | None
