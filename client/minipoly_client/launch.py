"""What the command line asked for, handed to whichever mode shows it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

Command: TypeAlias = Literal["menu", "host", "join", "watch", "resume", "save", "replay", "verify", "board"]


@dataclass(frozen=True, slots=True)
class Hosting:
    """Where a game that is hosted on this computer listens."""

    host: str = "0.0.0.0"
    port: int = 8000
    public_url: str | None = None


@dataclass(frozen=True, slots=True)
class HostFlags:
    """The parts of a Hosting that the command line gave. An empty `public_url` drops a saved one."""

    host: str | None = None
    port: int | None = None
    public_url: str | None = None


@dataclass(frozen=True, slots=True)
class Launch:
    """A command and its arguments.

    `target` is the link, code or file as typed, `board` the text of `board_file`, and `key` a seat key.
    """

    command: Command = "menu"
    target: str = ""
    server: str | None = None
    name: str | None = None
    key: str | None = field(default=None, repr=False)
    hosting: HostFlags = HostFlags()
    board: str | None = None
    board_file: Path | None = None
    file: str = ""
    bell: bool = True

    def hosting_over(self, before: Hosting) -> Hosting:
        """Each flag changes only its own part, so that a continued game keeps the rest of its old address."""
        flags = self.hosting
        return Hosting(
            flags.host or before.host,
            before.port if flags.port is None else flags.port,
            before.public_url if flags.public_url is None else flags.public_url or None,
        )
