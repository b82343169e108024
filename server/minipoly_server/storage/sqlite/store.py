"""`Store` on one SQLite file, which a few servers on one computer may share."""

import asyncio
import json
import sqlite3
from collections.abc import Awaitable, Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from minipoly_server.costs.account import current_account
from minipoly_server.storage.administration import Administration
from minipoly_server.storage.clubs import ClubStore, statements_to_store
from minipoly_server.storage.compression import compress, decompress_page
from minipoly_server.storage.group_commit import GroupCommit
from minipoly_server.storage.sqlite import schema
from minipoly_server.storage.sqlite.write_lock import WriteLock
from minipoly_server.storage.store import (
    PAGE_BYTES,
    Change,
    Conflict,
    Connected,
    StoredGame,
    Summary,
    Unavailable,
    changes_in,
)
from minipoly_shared.state import Status

POLL_SECONDS = 0.5

T = TypeVar("T")

# A game with a negative `seq` is being deleted.
_SELECT_GAMES = """SELECT code, created, public, terms, board, seq, status, vacant, updated, state
    FROM games JOIN terms USING (code) WHERE seq >= 0"""
_SELECT_WITHOUT_BOARDS = _SELECT_GAMES.replace("board", "x'' AS board")


class _Worker:
    """A connection on a thread of its own, so that the event loop never waits for the disk."""

    def __init__(self, path: Path, *, charged: bool) -> None:
        """If `charged`, the current address pays for the thread's time."""
        self._charged = charged
        self._database = schema.connect(path)
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")

    async def run(self, work: Callable[..., T], *args: object) -> T:
        try:
            if self._charged:
                return await current_account().in_executor(self._thread, work, self._database, *args)
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, self._database, *args)
        except sqlite3.IntegrityError as error:
            raise Conflict from error
        except sqlite3.DatabaseError as error:
            raise Unavailable(str(error)) from error

    async def rows(self, query: str, *values: object) -> list[Any]:
        rows: list[Any] = await self.run(lambda database: database.execute(query, values).fetchall())
        return rows

    async def close(self) -> None:
        self._thread.submit(self._database.close)
        await asyncio.to_thread(self._thread.shutdown)


class SqliteStore:
    def __init__(self, path: Path, *, upgrade: bool = True) -> None:
        if not upgrade:
            schema.check_is_current(path.expanduser())
        self._writer = _Worker(path, charged=False)  # One commit is for many addresses.
        self._reader = _Worker(path, charged=True)  # Reads go on while the writer waits for a lock.
        self._lock = WriteLock(path.expanduser(), schema.BUSY_SECONDS)
        self.administration = Administration(self)
        self.clubs = ClubStore(self)
        self._commits = GroupCommit(lambda changes: self._write(_append, changes))
        self._failure: Exception | None = None  # Why the latest write failed, if it did.
        self._data_version: list[Any] = []

    async def create(self, game: StoredGame, updates: Sequence[bytes] = ()) -> None:
        await self._write(_create, game, updates)

    def append(self, change: Change) -> Awaitable[None]:
        return self._commits.append(change)

    async def load(self, code: str) -> StoredGame | None:
        rows = await self._reader.rows(f"{_SELECT_GAMES} AND code = ?", code)
        return StoredGame.from_row(rows[0]) if rows else None

    async def codes(self) -> list[str]:
        return [code for (code,) in await self._reader.rows("SELECT code FROM games WHERE seq >= 0 ORDER BY created")]

    async def updates(self, code: str, after: int, limit: int) -> list[bytes]:
        def read_page(database: sqlite3.Connection) -> list[bytes]:
            query = "SELECT seq, body FROM updates WHERE code = ? AND seq > ? AND length(body) > 0 ORDER BY seq LIMIT ?"
            with closing(database.execute(query, (code, after, limit))) as rows:
                return decompress_page(rows, after, limit, PAGE_BYTES)

        return await self._reader.run(read_page)

    async def pack(self, code: str, after: int, last: int, block: bytes) -> None:
        # Not an UPDATE, which would leave each row alone on its page instead of freeing that.
        statement = """REPLACE INTO updates SELECT code, seq, CASE seq WHEN ?3 THEN ?4 ELSE x'' END
            FROM updates WHERE code = ?1 AND seq > ?2 AND seq <= ?3
            AND ?3 - ?2 = (SELECT count(*) FROM updates WHERE code = ?1 AND seq > ?2 AND seq <= ?3)"""
        await self.write(statement, code, after, last, block)

    async def public_games(self, status: Status | None, before: tuple[float, str], limit: int) -> list[StoredGame]:
        query = f"""{_SELECT_WITHOUT_BOARDS} AND public AND {"status = ?" if status else "? IS NULL"}
            AND (created, code) < (?, ?) ORDER BY created DESC, code DESC LIMIT ?"""
        return [StoredGame.from_row(row) for row in await self._reader.rows(query, status, *before, limit)]

    async def summaries(self, codes: Collection[str]) -> dict[str, Summary]:
        query = "SELECT code, seq FROM games WHERE seq >= 0 AND code IN (SELECT value FROM json_each(?))"
        return {code: Summary(seq) for code, seq in await self._reader.rows(query, json.dumps(list(codes)))}

    async def latest_changes(self, codes: Collection[str]) -> dict[str, Change]:
        query = """SELECT code, seq, status, vacant, updated, state, body FROM games JOIN updates USING (code, seq)
            WHERE code IN (SELECT value FROM json_each(?))"""
        return changes_in(await self._reader.rows(query, json.dumps(list(codes))))

    async def wait_for_changes(self) -> set[str] | None:
        seen = self._data_version
        while self._data_version == seen:
            await asyncio.sleep(POLL_SECONDS)
            # On the writing connection this changes only when another process commits.
            self._data_version = await self._writer.rows("PRAGMA data_version")
        return None

    def publish_presence(self, code: str, here: Connected) -> None:
        """Servers that share a file do not share presence."""

    async def check(self) -> None:
        await self._reader.rows("SELECT 1 FROM games LIMIT 1")
        if self._failure:
            await self._write(_probe_write)

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()
        self._lock.close()

    # For `Administration` and `ClubStore`.

    async def read(self, query: str, *values: object) -> list[Any]:
        return await self._reader.rows(_in_sqlite(query), *values)

    async def write(self, statement: str, *values: object) -> None:
        await self._write(_write_and_checkpoint, _in_sqlite(statement), values)

    def announce(self, code: str) -> None:
        """Other servers notice any commit by themselves."""

    async def erase_deleted_rows(self) -> None:
        await self._write(_empty_log)

    async def _write(self, work: Callable[..., T], *args: object) -> T:
        result: T = await self._writer.run(self._commit, self._failure, work, *args)
        return result

    def _commit(
        self, database: sqlite3.Connection, known: Exception | None, work: Callable[..., T], *args: object
    ) -> T:
        """Runs `work` on the writer's thread, and ends any transaction that it begins.

        `known` is the failure that was on record when this write was queued. If a newer one has happened since,
        this write fails at once, so that queued writes do not each wait out the lock's timeout.
        """
        if self._failure and self._failure is not known:
            raise Unavailable(str(self._failure))
        try:
            with self._lock, database:
                result = work(database, *args)
        except sqlite3.OperationalError as error:
            self._failure = error
            raise
        self._failure = None
        return result


def _in_sqlite(statement: str) -> str:
    return statement.replace("minipoly.", "").replace("$", "?")


def _write_and_checkpoint(database: sqlite3.Connection, statement: str, values: Sequence[object]) -> None:
    """A deletion's batches would otherwise fill the log, and moves would wait for one long checkpoint."""
    database.execute(statement, values)
    database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def _empty_log(database: sqlite3.Connection) -> None:
    """The log holds old copies of pages. This gives up soon if a backup is reading them, since moves wait for it."""
    database.execute("PRAGMA busy_timeout = 100")
    try:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    finally:
        database.execute(f"PRAGMA busy_timeout = {1000 * schema.BUSY_SECONDS}")


def _probe_write(database: sqlite3.Connection) -> None:
    """Tests whether writing works again. It writes as much as a move, since a nearly full disk may take less."""
    database.execute("REPLACE INTO probe VALUES (1, randomblob(32768))")


def _create(database: sqlite3.Connection, game: StoredGame, updates: Sequence[bytes]) -> None:
    database.execute("BEGIN IMMEDIATE")
    _insert(database, game, updates)


def _insert(database: sqlite3.Connection, game: StoredGame, updates: Sequence[bytes]) -> None:
    database.execute(
        "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (game.code, game.created, game.public, game.seq, game.status, game.vacant, game.updated, game.state),
    )
    database.execute("INSERT INTO terms VALUES (?, ?, ?)", (game.code, game.config, game.board))
    if game.creator:
        database.execute("INSERT INTO creators VALUES (?, ?, ?)", (game.code, game.creator, game.created))
    if game.club:
        database.execute("INSERT INTO club_games VALUES (?, ?)", (game.code, game.club))
    rows = [(game.code, seq, compress(update)) for seq, update in enumerate(updates, start=1)]
    database.executemany("INSERT INTO updates VALUES (?, ?, ?)", rows)


def _append(database: sqlite3.Connection, changes: Sequence[Change]) -> None:
    """Uses one multi-row statement for each table, since `executemany` must retake the GIL for every row.

    Values are passed as int and bytearray, which sqlite3 binds directly. For bool and bytes it looks up an adapter.
    """
    database.execute("BEGIN IMMEDIATE")
    database.execute(
        f"INSERT INTO updates VALUES {', '.join(['(?, ?, ?)'] * len(changes))}",
        [*chain(*[(c.code, c.seq, bytearray(c.update)) for c in changes])],
    )
    # An upsert, because UPDATE ... FROM is slower. It never inserts: the statement above fails for a deleted game.
    # For a game that is being deleted, `seq` becomes null, which fails too.
    database.execute(
        f"""INSERT INTO games (created, public, code, seq, status, vacant, updated, state)
            VALUES {", ".join(["(0, 0, ?, ?, ?, ?, ?, ?)"] * len(changes))}
            ON CONFLICT (code) DO UPDATE SET seq = iif(seq < 0, NULL, excluded.seq), status = excluded.status,
                vacant = excluded.vacant, updated = excluded.updated, state = excluded.state""",
        [*chain(*[(c.code, c.seq, c.status, int(c.vacant), c.updated, bytearray(c.state)) for c in changes])],
    )
    for change in changes:
        if change.rematch:
            _insert(database, change.rematch, ())
        for statement, values in statements_to_store(change.club_result) if change.club_result else ():
            database.execute(_in_sqlite(statement), values)
        if new := change.rewrite:
            database.execute(
                "UPDATE terms SET terms = ?, board = ? WHERE code = ?", (new.config, new.board, change.code)
            )
