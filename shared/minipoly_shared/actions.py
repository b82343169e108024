"""What a client may send about a game, the same over REST and the WebSocket."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from minipoly_shared.text import ChatText
from minipoly_shared.wire import Request


class Choose(Request):
    """Answer the menu, by its id and an option's id."""

    type: Literal["choose"] = "choose"
    menu: str
    option: str
    args: dict[str, Any] | None = None


class Chat(Request):
    """Say something to the table, also before and after the game."""

    type: Literal["chat"] = "chat"
    text: ChatText


class Start(Request):
    """Start without the empty seats."""

    type: Literal["start"] = "start"


class Resign(Request):
    """Leave the game for good. Before the start, this frees the seat and voids its token."""

    type: Literal["resign"] = "resign"


class Autopilot(Request):
    """Let the computer play one's own seat, or take the seat back."""

    type: Literal["autopilot"] = "autopilot"
    on: bool


class Hurry(Request):
    """Have the computer answer another person's overdue menu, and put that seat on autopilot."""

    type: Literal["hurry"] = "hurry"
    menu: str


class Rematch(Request):
    """After the end, make a new game like this one. Its code is the state's `next_game`."""

    type: Literal["rematch"] = "rematch"


class Hello(Request):
    """The first frame on a WebSocket: with a token, that seat; without, a spectator."""

    type: Literal["hello"] = "hello"
    token: str | None = Field(default=None, repr=False)


class Ping(Request):
    """Asks for a `pong`, since a browser cannot see the WebSocket protocol's own pings."""

    type: Literal["ping"] = "ping"


Action: TypeAlias = Choose | Chat | Start | Resign | Autopilot | Hurry | Rematch
ClientFrame: TypeAlias = Annotated[Action | Hello | Ping, Field(discriminator="type")]
