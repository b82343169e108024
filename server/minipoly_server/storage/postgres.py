"""The store that any number of servers share."""

import asyncio
import secrets
from collections.abc import Awaitable, Collection, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Self

from minipoly_server.storage import postgres_schema
from minipoly_server.storage.group_commit import GroupCommit
from minipoly_server.storage.packing import pack, unpack
from minipoly_server.storage.postgres_news import News
from minipoly_server.storage.postgres_pool import Pool
from minipoly_server.storage.postgres_presence import Presence
from minipoly_server.storage.store import Attendance, Change, Head, StoredGame, Unavailable
from minipoly_shared.state import Status

PURGED_AT_ONCE = 20  # So that each deletion ends well within a call's time.
FAREWELL_SECONDS = 1

_SELECT_GAMES = """SELECT code, created, public, terms, board, seq, status, vacant, updated, state
    FROM minipoly.games JOIN minipoly.terms USING (code)"""

_CREATE = """WITH game AS (INSERT INTO minipoly.games VALUES ($1, $2, $3, $4, $5, $6, $7, $8)),
    terms AS (INSERT INTO minipoly.terms VALUES ($1, $9, $10))
    INSERT INTO minipoly.updates SELECT $1, seq, body FROM unnest($11::bytea[]) WITH ORDINALITY AS u (body, seq)"""

# One statement, so that a server that freezes holds no lock. The key (code, seq) picks the winner of a race. An
# update that does not follow its game's last, as after a failover to a replica that lagged, fails on a null code.
_APPEND = """WITH change AS (
        SELECT * FROM unnest($1::text[], $2::int[], $3::text[], $4::bool[], $5::float8[], $6::bytea[], $7::bytea[])
        AS given (code, seq, status, vacant, updated, state, body)),
    moved AS (
        UPDATE minipoly.games
        SET (seq, status, vacant, updated, state) = (c.seq, c.status, c.vacant, c.updated, c.state)
        FROM change AS c WHERE games.code = c.code AND games.code = ANY($1))
    INSERT INTO minipoly.updates
    SELECT (SELECT code FROM minipoly.games WHERE code = change.code AND seq = change.seq - 1), seq, body FROM change"""

_EXTEND = """WITH moved AS (
        UPDATE minipoly.games SET (seq, status, vacant, updated, state) = ($2, $3, $4, $5, $6) WHERE code = $1)
    INSERT INTO minipoly.updates
    SELECT $1, $2 - cardinality($7) + n, body FROM unnest($7::bytea[]) WITH ORDINALITY AS u (body, n)"""

_HEADS = """SELECT games.code, seq, seats, spectators FROM minipoly.games
    LEFT JOIN minipoly.attendance ON attendance.code = games.code AND server <> $2 WHERE games.code = ANY($1)"""


class PostgresStore:
    def __init__(self, url: str, pool: Pool) -> None:
        self._server = secrets.token_hex(8)
        self._pool = pool
        self._commits = GroupCommit(self._append)
        self._news = News(url, pool, self._server)
        self._presence = Presence(pool, self._news, self._server)
        chores = self._news.keep_telling(), self._news.keep_listening(), self._presence.keep_publishing()
        self._chores = [asyncio.create_task(chore) for chore in chores]

    @classmethod
    async def open(cls, url: str, patience: float) -> Self:
        """Each call on the store may take `patience` seconds. Raises CannotOpen."""
        await postgres_schema.prepare(url)
        pool = Pool(url, patience)
        await pool.start()
        return cls(url, pool)

    async def create(self, game: StoredGame, updates: Sequence[bytes] = ()) -> None:
        await self._pool.rows(_CREATE, *_creation(game, updates))

    def append(self, change: Change) -> Awaitable[None]:
        return self._commits.append(change)

    async def extend(self, game: StoredGame, last_updates: Sequence[bytes]) -> None:
        """Brings a stored game up to this later state of it, all or nothing. Raises Conflict if it has moved on."""
        state = game.seq, game.status, game.vacant, game.updated, game.state
        await self._pool.rows(_EXTEND, game.code, *state, [pack(update) for update in last_updates])

    async def load(self, code: str) -> StoredGame | None:
        rows = await self._pool.rows(f"{_SELECT_GAMES} WHERE code = $1", code)
        return StoredGame(**rows[0]) if rows else None

    async def updates(self, code: str, after: int, limit: int) -> list[bytes]:
        query = "SELECT body FROM minipoly.updates WHERE code = $1 AND seq > $2 ORDER BY seq LIMIT $3"
        return [unpack(body) for (body,) in await self._pool.rows(query, code, after, limit)]

    async def public_games(self, status: Status | None, before: tuple[float, str], limit: int) -> list[StoredGame]:
        query = f"""{_SELECT_GAMES} WHERE public AND {"status = $1" if status else "$1::text IS NULL"}
            AND (created, code) < ($2, $3) ORDER BY created DESC, code DESC LIMIT $4"""
        return [StoredGame(**row) for row in await self._pool.rows(query, status, *before, limit)]

    async def purge(self, vacant_before: float, any_before: float | None) -> list[str]:
        purged = await self._purge("vacant AND updated < $1", vacant_before)
        return purged if any_before is None else purged + await self._purge("updated < $1", any_before)

    async def heads(self, codes: Collection[str]) -> dict[str, Head]:
        heads: dict[str, Head] = {}
        for code, seq, seats, spectators in await self._pool.rows(_HEADS, codes, self._server):
            heads.setdefault(code, Head(seq))
            if seats is not None:  # There is a row for each other server that has people in the game.
                so_far = heads[code].elsewhere
                heads[code] = Head(seq, Attendance(so_far.seats.union(seats), so_far.spectators + spectators))
        return heads

    async def news(self) -> set[str] | None:
        return await self._news.next()

    def attend(self, code: str, here: Attendance) -> None:
        self._presence.attend(code, here)

    async def check(self) -> None:
        query = "SELECT max(version), current_setting('transaction_read_only')::boolean FROM minipoly.format"
        [(version, read_only)] = await self._pool.rows(query)
        if version != postgres_schema.VERSION:
            raise Unavailable(f"it is now in format {version}, and this server needs {postgres_schema.VERSION}")
        if read_only:
            raise Unavailable("it is read-only")

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        with suppress(Unavailable, TimeoutError):  # The lease and the others' polls do the same, only later.
            async with asyncio.timeout(FAREWELL_SECONDS):
                await asyncio.wait(self._chores)
                await self._presence.withdraw()
                await self._news.flush()
        self._pool.close()

    async def _append(self, changes: Sequence[Change]) -> None:
        changes = sorted(changes, key=attrgetter("code"))  # Servers that lock in one order cannot deadlock.
        rows = [(c.code, c.seq, c.status, c.vacant, c.updated, c.state, pack(c.update)) for c in changes]
        columns = list(zip(*rows, strict=True))
        if sequels := [change.sequel for change in changes if change.sequel]:
            async with self._pool.transaction() as connection:
                await connection.execute(_APPEND, *columns)
                await connection.executemany(_CREATE, [_creation(sequel, ()) for sequel in sequels])
        else:
            await self._pool.rows(_APPEND, *columns)
        self._news.tell(change.code for change in changes)

    async def _purge(self, condition: str, before: float) -> list[str]:
        """A locked game is being played, or deleted by another server."""
        statement = f"""DELETE FROM minipoly.games WHERE code = ANY(ARRAY(
            SELECT code FROM minipoly.games WHERE {condition} LIMIT {PURGED_AT_ONCE} FOR UPDATE SKIP LOCKED))
            RETURNING code"""
        purged = []
        while codes := [code for (code,) in await self._pool.rows(statement, before)]:
            self._news.tell(codes)
            purged += codes
        return purged


def _creation(game: StoredGame, updates: Sequence[bytes]) -> tuple[object, ...]:
    row = game.code, game.created, game.public, game.seq, game.status, game.vacant, game.updated, game.state
    return *row, game.terms, game.board, [pack(update) for update in updates]
