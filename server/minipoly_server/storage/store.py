"""The interface that both database engines implement. Games are stored as bytes that the engine never parses."""

from collections.abc import AsyncIterator, Awaitable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol, Self

from minipoly_server.storage.administration import Administration
from minipoly_server.storage.clubs import ClubResult, ClubStore
from minipoly_server.storage.compression import DAMAGE, decompress, decompress_terms
from minipoly_shared.state import Status

UPDATES_PER_PAGE = 500
PAGE_BYTES = 1024 * 1024  # One read of a game's updates ends with the update that reaches this size.


class Conflict(Exception):
    """Another writer stored that update first, the code is taken, or the game was deleted. Nothing was written."""


class Unavailable(Exception):
    """The database cannot be used just now. A write that fails this way may still have been committed."""


class CannotOpen(Exception):
    """The database cannot be used at all. The message is one sentence for the host, without any password."""


@dataclass(slots=True, kw_only=True)
class StoredGame:
    """A game without its updates. `config` and `board` are fixed at its start; `state` is as of update `seq`."""

    code: str
    created: float
    public: bool
    config: bytes  # The column is named `terms`.
    board: bytes
    seq: int
    status: Status
    vacant: bool  # The game has not started and no person is seated, so it may expire.
    updated: float
    state: bytes
    creator: str | None = None  # The address that made it. Only `Administration` reads it back.
    club: str | None = None  # Its club's id. Only `ClubStore` reads it back.

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> Self:
        """The row has the fields up to `state`, in this order."""
        code, created, public, config, board, seq, status, vacant, updated, state = row
        return cls(
            code=code,
            created=created,
            public=bool(public),
            config=decompress_terms(config),
            board=decompress_terms(board),
            seq=seq,
            status=status,
            vacant=bool(vacant),
            updated=updated,
            state=state,
        )

    @property
    def is_damaged(self) -> bool:
        """Whether its config or its board could not be unpacked."""
        return not (self.config.startswith(b"{") and self.board.startswith(b"{"))


@dataclass(slots=True)
class Rewrite:
    """A game's new `config` and `board`."""

    config: bytes
    board: bytes


@dataclass(slots=True)
class Change:
    """Update number `seq` of a game, and the game's state after it."""

    code: str
    seq: int
    status: Status
    vacant: bool
    updated: float
    state: bytes
    update: bytes
    rematch: StoredGame | None = None  # A new game, created in the same transaction as this change.
    rewrite: Rewrite | None = None
    club_result: ClubResult | None = None  # Stored in the same transaction too.


def changes_in(rows: Iterable[Sequence[Any]]) -> dict[str, Change]:
    """Each row has a Change's fields up to `update`. A damaged one is left out, so that it fails no other game."""
    changes = {}
    for code, seq, status, vacant, updated, state, body in rows:
        with suppress(TypeError, *DAMAGE):
            changes[code] = Change(code, seq, status, bool(vacant), updated, state, decompress(body)[-1])
    return changes


@dataclass(frozen=True, slots=True)
class Connected:
    """Who has a WebSocket open to a game: which seats, and how many spectators."""

    seats: frozenset[int] = frozenset()
    spectators: int = 0


NOBODY = Connected()


@dataclass(frozen=True, slots=True)
class Summary:
    """The number of a game's latest update, and who is connected to it through other servers."""

    seq: int
    elsewhere: Connected = NOBODY


class Store(Protocol):
    """Any method may raise Unavailable, within a few seconds. Once a write returns, it is on disk."""

    administration: Administration
    clubs: ClubStore

    async def create(self, game: StoredGame, updates: Sequence[bytes] = ()) -> None:
        """Stores a game and its updates 1 to `game.seq`, all or none. Raises Conflict if the code is taken."""

    def append(self, change: Change) -> Awaitable[None]:
        """Stores a game's next update and its new state. Raises Conflict if that `seq` is taken."""

    async def load(self, code: str) -> StoredGame | None: ...

    async def updates(self, code: str, after: int, limit: int) -> list[bytes]:
        """Updates `after + 1` onwards, in order and as they were stored, up to the one that reaches PAGE_BYTES."""

    async def pack(self, code: str, after: int, last: int, block: bytes) -> None:
        """Puts a block of updates `after + 1` to `last` in the row of the last, and empties the others, all or none.

        It does nothing if one of those rows is missing, since the block would then be misplaced or not written.
        """

    async def public_games(self, status: Status | None, before: tuple[float, str], limit: int) -> list[StoredGame]:
        """Public games whose (created, code) is below `before`, the highest first. Their `board` is left empty."""

    async def summaries(self, codes: Collection[str]) -> dict[str, Summary]:
        """Summaries by code. A game that does not exist is left out."""

    async def latest_changes(self, codes: Collection[str]) -> dict[str, Change]:
        """Each game's last update and its state, by code. A game without a readable update is left out."""

    async def wait_for_changes(self) -> set[str] | None:
        """Waits until another server may have changed some summaries. Returns their codes, or None for any game."""

    def publish_presence(self, code: str, here: Connected) -> None:
        """Tells other servers, in the background, who is connected through this one. Never blocks or raises."""

    async def check(self) -> None:
        """Raises Unavailable unless games can be served."""

    async def close(self) -> None: ...


async def each_update(store: Store, code: str, after: int, last: int) -> AsyncIterator[bytes]:
    """Updates `after + 1` to `last`, however large they are, with only a page of them in memory at a time."""
    while after < last and (page := await store.updates(code, after, min(last - after, UPDATES_PER_PAGE))):
        after += len(page)
        for update in page:
            yield update
