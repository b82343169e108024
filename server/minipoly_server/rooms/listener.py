"""What a room needs of a connection."""

from typing import Protocol

from minipoly_shared.errors import Refusal


class Listener(Protocol):
    """One connection. Neither method waits, so a slow reader never holds up a room."""

    seat: int | None
    token: str | None
    wants_controls: bool

    def send(self, frame: bytes) -> None: ...

    def close(self, why: Refusal) -> None:
        """Sends what is queued, then the refusal, and closes."""
