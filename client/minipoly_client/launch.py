"""What the command line or the main menu asks for, whichever mode shows it."""

from dataclasses import dataclass, field, replace
from typing import Any

from minipoly_client.text import msg

MAIN_MENU = {
    "new": msg("New game"),
    "join": msg("Join a game"),
    "watch": msg("Watch a game"),
    "resume": msg("Resume a saved game"),
    "replay": msg("Replay a game"),
    "club": msg("Clubs"),
    "exit": msg("Exit"),
}
QUICK_STARTS = {"computer": msg("Play the computer"), "friends": msg("Play with friends")}


@dataclass(frozen=True, slots=True)
class Hosting:
    """Where a game that is hosted on this computer listens."""

    host: str = "0.0.0.0"
    port: int = 8000
    public_url: str | None = None


@dataclass(frozen=True, slots=True)
class Launch:
    """A command and its arguments.

    `target` is the link, code or file as typed, `board` a file or the name of a server's board, and `key` a seat's or
    a member's key.
    """

    command: str = "menu"
    target: str | None = None
    server: str | None = None
    name: str | None = None
    key: str | None = field(default=None, repr=False)
    hosting: dict[str, Any] = field(default_factory=dict)  # The parts of a Hosting that were given as flags.
    internet: bool = False  # Unlike `hosting` it is never saved, so the internet is let in only when asked.
    board: str = ""
    file: str = ""
    bell: bool = True

    def hosting_over(self, before: Hosting) -> Hosting:
        """Each flag changes only its own part, so that a continued game keeps the rest of its old address."""
        hosting = replace(before, **self.hosting)
        return replace(hosting, public_url=hosting.public_url or None)  # An empty one drops the saved one.
