"""What the command line asked for, handed to whichever mode shows it."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Command: TypeAlias = Literal["menu", "host", "join", "watch", "resume", "save", "replay", "verify", "board"]


@dataclass(frozen=True, slots=True)
class Hosting:
    """Where a game that is hosted on this computer listens."""

    host: str = "0.0.0.0"
    port: int = 8000
    public_url: str | None = None


@dataclass(frozen=True, slots=True)
class Launch:
    """A command and its arguments.

    `target` is the link, code or file as typed, `board` the text of a board file, and `key` a seat key.
    `hosting` is None unless its flags were given, so that a continued game can keep its old address.
    """

    command: Command = "menu"
    target: str = ""
    server: str | None = None
    name: str | None = None
    key: str | None = field(default=None, repr=False)
    hosting: Hosting | None = None
    board: str | None = None
    file: str = ""
    bell: bool = True
