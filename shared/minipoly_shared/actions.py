"""What a client may send about a game, the same over REST and the WebSocket."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from minipoly_shared.text import ChatText, Name
from minipoly_shared.wire import Request

MAX_KEY = 64

Key: TypeAlias = Annotated[
    str | None,
    Field(min_length=1, max_length=MAX_KEY, description="Any text. An action whose key is repeated has no effect"),
]


class Choose(Request):
    """Answer the menu, by its id and an option's id."""

    type: Literal["choose"] = "choose"
    menu: str
    option: str
    args: dict[str, Any] | None = None


class Chat(Request):
    """Say something to the table, also before and after the game. A spectator, if the host allows it, gives a name."""

    type: Literal["chat"] = "chat"
    text: ChatText
    name: Name | None = None
    key: Key = None


class UseControl(Request):
    """Use one of one's controls. With the `seq` that the sender saw, it is refused if its subject has changed."""

    type: Literal["control"] = "control"
    id: str
    args: dict[str, Any] | None = None
    seq: int | None = Field(default=None, ge=0)
    key: Key = None


class Start(Request):
    """The same as the control `start`."""

    type: Literal["start"] = "start"


class Resign(Request):
    """The same as the control `resign` or, before the start, `leave`."""

    type: Literal["resign"] = "resign"


class Autopilot(Request):
    """The same as the control `autopilot` or, to turn it off, `take_back`."""

    type: Literal["autopilot"] = "autopilot"
    on: bool


class Hurry(Request):
    """The same as the control `hurry`, for the menu with that id."""

    type: Literal["hurry"] = "hurry"
    menu: str


class Rematch(Request):
    """The same as the control `rematch`."""

    type: Literal["rematch"] = "rematch"


class Hello(Request):
    """The first frame on a WebSocket: with a token, that seat; without, a spectator."""

    type: Literal["hello"] = "hello"
    token: str | None = Field(default=None, repr=False)
    controls: bool = Field(default=False, description="Whether to be sent one's controls, and each change to them")


class Ping(Request):
    """Asks for a `pong`, since a browser cannot see the WebSocket protocol's own pings."""

    type: Literal["ping"] = "ping"


Action: TypeAlias = Choose | Chat | UseControl | Start | Resign | Autopilot | Hurry | Rematch
ClientFrame: TypeAlias = Annotated[Action | Hello | Ping, Field(discriminator="type")]


def key_of(action: object) -> str | None:
    return action.key if isinstance(action, (Chat, UseControl)) else None
