"""The interface of a store. It keeps bytes, and knows nothing of what is in them."""

from collections.abc import Awaitable, Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from minipoly_shared.state import Status


class Conflict(Exception):
    """Another writer was first, the code is taken, or the game has been deleted. Nothing was written."""


class Unavailable(Exception):
    """The database cannot be used just now. A write that fails this way may still have landed."""


class CannotOpen(Exception):
    """The database cannot be used at all. The message is one sentence for the host, without any password."""


@dataclass(slots=True, kw_only=True)
class StoredGame:
    """A game without its updates. `terms` and `board` never change; `state` is as of update `seq`."""

    code: str
    created: float
    public: bool
    terms: bytes
    board: bytes
    seq: int
    status: Status
    vacant: bool  # Waiting, with no person seated.
    updated: float
    state: bytes


@dataclass(slots=True)
class Change:
    """Update number `seq` of a game, and the state that it leaves."""

    code: str
    seq: int
    status: Status
    vacant: bool
    updated: float
    state: bytes
    update: bytes
    sequel: StoredGame | None = None  # A rematch, made if and only if this change is stored.


@dataclass(frozen=True, slots=True)
class Attendance:
    seats: frozenset[int] = frozenset()
    spectators: int = 0


NOBODY = Attendance()


@dataclass(frozen=True, slots=True)
class Head:
    """How far a game has come, and who is connected to it through other servers."""

    seq: int
    elsewhere: Attendance = NOBODY


class Store(Protocol):
    """Any method may raise Unavailable, within a few seconds. What a write has returned from is on disk."""

    async def create(self, game: StoredGame, updates: Sequence[bytes] = ()) -> None:
        """Stores a game and its updates 1 to `game.seq`, all or none. Raises Conflict if the code is taken."""

    def append(self, change: Change) -> Awaitable[None]:
        """Stores the update after the last one seen, and its state. Raises Conflict if that `seq` is taken."""

    async def load(self, code: str) -> StoredGame | None: ...

    async def updates(self, code: str, after: int, limit: int) -> list[bytes]:
        """Updates `after + 1` onwards, in order, byte for byte as they were stored."""

    async def public_games(self, status: Status | None, before: tuple[float, str], limit: int) -> list[StoredGame]:
        """Public games whose (created, code) is below `before`, the highest first."""

    async def purge(self, vacant_before: float, any_before: float | None) -> list[str]:
        """Deletes games last updated before those times, and returns their codes."""

    async def heads(self, codes: Collection[str]) -> dict[str, Head]:
        """The head of each of these games that exists."""

    async def news(self) -> set[str] | None:
        """Waits until another server may have changed a head. Returns the codes, or None if it may be any."""

    def attend(self, code: str, here: Attendance) -> None:
        """Lets other servers know, soon, who is connected to this one. Never blocks or raises."""

    async def check(self) -> None:
        """Raises Unavailable unless games can be served."""

    async def close(self) -> None: ...
