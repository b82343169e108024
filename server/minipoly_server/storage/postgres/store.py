"""`Store` on PostgreSQL, which any number of servers may share."""

import asyncio
import secrets
from collections.abc import Awaitable, Collection, Sequence
from contextlib import suppress
from itertools import chain
from operator import attrgetter
from typing import Any, Self

from minipoly_server.storage.administration import Administration
from minipoly_server.storage.clubs import ClubStore, NumberedResult, StoredClub, statements_to_store
from minipoly_server.storage.compression import UPDATES_PER_BLOCK, compress, decompress_page
from minipoly_server.storage.group_commit import GroupCommit
from minipoly_server.storage.postgres import schema
from minipoly_server.storage.postgres.notifications import Notifier
from minipoly_server.storage.postgres.pool import Pool
from minipoly_server.storage.postgres.presence import Presence
from minipoly_server.storage.store import PAGE_BYTES, Change, Connected, StoredGame, Summary, Unavailable, changes_in
from minipoly_shared.state import Status

CLOSE_SECONDS = 1  # For telling the other servers that this one has gone.

# A game with a negative `seq` is being deleted.
_SELECT_GAMES = """SELECT code, created, public, terms, board, seq, status, vacant, updated, state
    FROM minipoly.games JOIN minipoly.terms USING (code) WHERE seq >= 0"""
_SELECT_WITHOUT_BOARDS = _SELECT_GAMES.replace("board", "''::bytea AS board")

_UPDATES = f"""SELECT seq, body FROM (
        SELECT seq, body, sum(length(body)) OVER (ORDER BY seq) - length(body) AS bytes_before
        FROM minipoly.updates WHERE code = $1 AND seq > $2 AND seq < $2 + $3::int + {UPDATES_PER_BLOCK}
        AND length(body) > 0 ORDER BY seq LIMIT $3) AS page
    WHERE bytes_before < $4 ORDER BY seq"""

_PACK = """UPDATE minipoly.updates SET body = CASE seq WHEN $3 THEN $4::bytea ELSE '' END
    WHERE code = $1 AND seq > $2 AND seq <= $3
    AND $3 - $2 = (SELECT count(*) FROM minipoly.updates WHERE code = $1 AND seq > $2 AND seq <= $3)"""

_CREATE = """WITH game AS (INSERT INTO minipoly.games VALUES ($1, $2, $3, $4, $5, $6, $7, $8)),
    terms AS (INSERT INTO minipoly.terms VALUES ($1, $9, $10)),
    creator AS (INSERT INTO minipoly.creators SELECT $1, $12, $2 WHERE $12::text IS NOT NULL),
    club AS (INSERT INTO minipoly.club_games SELECT $1, $13 WHERE $13::text IS NOT NULL)
    INSERT INTO minipoly.updates SELECT $1, seq, body FROM unnest($11::bytea[]) WITH ORDINALITY AS u (body, seq)"""

# One statement, so that a frozen server cannot hold a lock between two. If two servers write the same update, the key
# (code, seq) fails one of them. An update that would leave a gap, as after a failover to a lagging replica, gets a null
# code from the subquery, and fails too.
_APPEND = """WITH change AS (
        SELECT * FROM unnest($1::text[], $2::int[], $3::text[], $4::bool[], $5::float8[], $6::bytea[], $7::bytea[])
        AS given (code, seq, status, vacant, updated, state, body)),
    moved AS (
        UPDATE minipoly.games
        SET (seq, status, vacant, updated, state) = (c.seq, c.status, c.vacant, c.updated, c.state)
        FROM change AS c WHERE games.code = c.code AND games.code = ANY($1) AND games.seq >= 0)
    INSERT INTO minipoly.updates
    SELECT (SELECT code FROM minipoly.games WHERE code = change.code AND seq = change.seq - 1), seq, body FROM change"""

_REWRITE = "UPDATE minipoly.terms SET (terms, board) = ($2, $3) WHERE code = $1"

_EXTEND = """WITH moved AS (
        UPDATE minipoly.games SET (seq, status, vacant, updated, state) = ($2, $3, $4, $5, $6) WHERE code = $1),
    rewritten AS (UPDATE minipoly.terms SET (terms, board) = ($8, $9) WHERE code = $1)
    INSERT INTO minipoly.updates
    SELECT $1, $2 - cardinality($7) + n, body FROM unnest($7::bytea[]) WITH ORDINALITY AS u (body, n)"""

# If a server has changed the club since it was read, `version` becomes null, which the table refuses.
_EXTEND_CLUB = """WITH club AS (
        UPDATE minipoly.clubs SET code = $2, results = $4, document = $5,
            version = CASE WHEN (version, results) = ($6, $7) THEN $3::integer END WHERE id = $1)
    INSERT INTO minipoly.club_results
    SELECT $1, * FROM unnest($8::integer[], $9::text[], $10::float8[], $11::bytea[])"""

_SUMMARIES = """SELECT games.code, seq, seats, spectators FROM minipoly.games
    LEFT JOIN minipoly.attendance ON attendance.code = games.code AND server <> $2
    WHERE games.code = ANY($1) AND seq >= 0"""

# With LIMIT, the plan is one lookup for each game, however small the table was when the statement was prepared.
_LATEST_CHANGES = """SELECT code, seq, status, vacant, updated, state, body FROM minipoly.games,
    LATERAL (SELECT body FROM minipoly.updates WHERE (code, seq) = (games.code, games.seq) LIMIT 1) AS latest
    WHERE code = ANY($1)"""


class PostgresStore:
    def __init__(self, url: str, pool: Pool) -> None:
        self._server_id = secrets.token_hex(8)
        self._pool = pool
        self.administration = Administration(self)
        self.clubs = ClubStore(self)
        self._commits = GroupCommit(self._append)
        self._notifier = Notifier(url, pool, self._server_id)
        self._presence = Presence(pool, self._notifier, self._server_id)
        tasks = self._notifier.keep_sending(), self._notifier.keep_listening(), self._presence.keep_publishing()
        self._tasks = [asyncio.create_task(task) for task in tasks]

    @classmethod
    async def open(cls, url: str, call_seconds: float, *, upgrade: bool = True) -> Self:
        """Each call on the store may take `call_seconds`. Raises CannotOpen."""
        await schema.prepare(url, upgrade=upgrade)
        pool = Pool(url, call_seconds)
        await pool.start()
        return cls(url, pool)

    async def create(self, game: StoredGame, updates: Sequence[bytes] = ()) -> None:
        await self._pool.rows(_CREATE, *_create_arguments(game, updates))

    def append(self, change: Change) -> Awaitable[None]:
        return self._commits.append(change)

    async def extend(self, game: StoredGame, last_updates: Sequence[bytes]) -> None:
        """Appends several updates, after which the game is `game`. Raises Conflict if another writer was first."""
        state = game.seq, game.status, game.vacant, game.updated, game.state
        updates = [compress(update) for update in last_updates]
        await self._pool.rows(_EXTEND, game.code, *state, updates, game.config, game.board)

    async def extend_club(self, before: StoredClub, club: StoredClub, results: Sequence[NumberedResult]) -> None:
        """Adds results, after which the club is `club`. Raises Conflict if it is no longer as it was `before`."""
        row = club.id, club.code, club.version, club.results, club.document
        columns = [[result[column] for result in results] for column in range(4)]
        await self._pool.rows(_EXTEND_CLUB, *row, before.version, before.results, *columns)

    async def load(self, code: str) -> StoredGame | None:
        rows = await self._pool.rows(f"{_SELECT_GAMES} AND code = $1", code)
        return StoredGame.from_row(rows[0]) if rows else None

    async def updates(self, code: str, after: int, limit: int) -> list[bytes]:
        rows = await self._pool.rows(_UPDATES, code, after, limit, PAGE_BYTES)
        return decompress_page(rows, after, limit, PAGE_BYTES)

    async def pack(self, code: str, after: int, last: int, block: bytes) -> None:
        await self._pool.rows(_PACK, code, after, last, block)

    async def public_games(self, status: Status | None, before: tuple[float, str], limit: int) -> list[StoredGame]:
        query = f"""{_SELECT_WITHOUT_BOARDS} AND public AND {"status = $1" if status else "$1::text IS NULL"}
            AND (created, code) < ($2, $3) ORDER BY created DESC, code DESC LIMIT $4"""
        return [StoredGame.from_row(row) for row in await self._pool.rows(query, status, *before, limit)]

    async def summaries(self, codes: Collection[str]) -> dict[str, Summary]:
        summaries: dict[str, Summary] = {}
        for code, seq, seats, spectators in await self._pool.rows(_SUMMARIES, codes, self._server_id):
            summaries.setdefault(code, Summary(seq))
            if seats is not None:  # There is a row for each other server that has people in the game.
                so_far = summaries[code].elsewhere
                summaries[code] = Summary(seq, Connected(so_far.seats.union(seats), so_far.spectators + spectators))
        return summaries

    async def latest_changes(self, codes: Collection[str]) -> dict[str, Change]:
        return changes_in(await self._pool.rows(_LATEST_CHANGES, codes))

    async def wait_for_changes(self) -> set[str] | None:
        return await self._notifier.wait_for_changes()

    def publish_presence(self, code: str, here: Connected) -> None:
        self._presence.set_connected(code, here)

    async def check(self) -> None:
        query = "SELECT max(version), current_setting('transaction_read_only')::boolean FROM minipoly.format"
        [(version, read_only)] = await self._pool.rows(query)
        if version != schema.VERSION:
            raise Unavailable(f"it is now in format {version}, and this server needs {schema.VERSION}")
        if read_only:
            raise Unavailable("it is read-only")

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        with suppress(Unavailable, TimeoutError):  # If this fails, our lease expires by itself.
            async with asyncio.timeout(CLOSE_SECONDS):
                await asyncio.wait(self._tasks)
                await self._presence.withdraw()
                await self._notifier.flush()
        self._pool.close()

    # For `Administration` and `ClubStore`.

    async def read(self, query: str, *values: object) -> list[Any]:
        return await self._pool.rows(query, *values)

    async def write(self, statement: str, *values: object) -> None:
        await self._pool.rows(statement, *values)

    def announce(self, code: str) -> None:
        self._notifier.announce([code])
        self._notifier.mark_changed([code])

    async def erase_deleted_rows(self) -> None:
        """Autovacuum may never visit tables as small as these."""
        await self._pool.rows("VACUUM (SKIP_LOCKED) minipoly.creators, minipoly.blocks")

    async def _append(self, changes: Sequence[Change]) -> None:
        changes = sorted(changes, key=attrgetter("code"))  # Servers that lock in one order cannot deadlock.
        rows = [(c.code, c.seq, c.status, c.vacant, c.updated, c.state, c.update) for c in changes]
        columns = list(zip(*rows, strict=True))
        rematches = [_create_arguments(change.rematch, ()) for change in changes if change.rematch]
        rewrites = [(change.code, change.rewrite.config, change.rewrite.board) for change in changes if change.rewrite]
        results = sorted(change.club_result for change in changes if change.club_result)
        if rematches or rewrites or results:
            async with self._pool.transaction() as connection:
                await connection.execute(_APPEND, *columns)
                await connection.executemany(_CREATE, rematches)
                await connection.executemany(_REWRITE, rewrites)
                for statement, values in chain.from_iterable(map(statements_to_store, results)):
                    await connection.execute(statement, *values)
        else:
            await self._pool.rows(_APPEND, *columns)
        self._notifier.announce(change.code for change in changes)


def _create_arguments(game: StoredGame, updates: Sequence[bytes]) -> tuple[object, ...]:
    row = game.code, game.created, game.public, game.seq, game.status, game.vacant, game.updated, game.state
    return *row, game.config, game.board, [compress(update) for update in updates], game.creator, game.club
