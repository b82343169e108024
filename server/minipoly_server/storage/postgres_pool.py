"""Connections to PostgreSQL, which give up in time whether it refuses or hangs."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeAlias

import asyncpg

from minipoly_server.storage.store import Conflict, Unavailable

if TYPE_CHECKING:
    from asyncpg.pool import PoolConnectionProxy

Connection: TypeAlias = "asyncpg.Connection[Any] | PoolConnectionProxy[Any]"

MOST_CONNECTIONS = 6
RESPITE_SECONDS = 0.5  # After a silence calls fail at once, or each one queued in a room would wait in its turn.

FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)

_SET_UP = """SELECT
    -- PostgreSQL gives up a little before we do, so that a lock is told from a hang and no abandoned work piles up.
    set_config('statement_timeout', $1, false), set_config('idle_in_transaction_session_timeout', $1, false),
    -- A plan that was made while a table was small would go on reading all of it as it grows.
    set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),
    -- A commit must reach the disk. Any stricter setting of the host's is kept.
    CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', false) END"""


def cause(error: BaseException) -> str:
    """One line. The further lines of PostgreSQL's errors may quote a row, and so a game's secret."""
    if isinstance(error, TimeoutError):
        return "it does not answer"
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno)
    return (getattr(error, "strerror", None) or str(error) or type(error).__name__).splitlines()[0].rstrip(".")


async def connect(url: str, purpose: str, seconds: float) -> "asyncpg.Connection[Any]":
    """A connection of one's own, which shows in pg_stat_activity as `minipoly PURPOSE`."""
    return await asyncpg.connect(url, timeout=seconds, server_settings={"application_name": f"minipoly {purpose}"})


class Pool:
    """Every call raises Conflict or Unavailable, if it fails, within `patience` seconds."""

    def __init__(self, url: str, patience: float) -> None:
        self._patience = patience
        self._silent_until = 0.0
        self._pool = asyncpg.create_pool(
            url,
            min_size=0,
            max_size=MOST_CONNECTIONS,
            init=self._set_up,
            reset=_keep_as_it_is,
            server_settings={"application_name": "minipoly"},
        )

    async def start(self) -> None:
        await self._pool

    async def rows(self, statement: str, *values: object) -> list[Any]:
        """Runs one statement, as a transaction of its own."""
        async with self._connection() as connection:
            return await connection.fetch(statement, *values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """A failure closes the connection, which rolls back without waiting for a database that may be hanging."""
        async with self._connection() as connection:
            await connection.execute("BEGIN")
            yield connection
            await connection.execute("COMMIT")

    def close(self) -> None:
        self._pool.terminate()

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[Connection]:
        if time.monotonic() < self._silent_until:
            raise Unavailable(cause(TimeoutError()))
        try:
            async with asyncio.timeout(self._patience), self._pool.acquire() as connection:
                try:
                    yield connection
                except BaseException as error:
                    with suppress(asyncpg.InterfaceError):  # It has closed already.
                        if connection.is_in_transaction() or not isinstance(error, asyncpg.PostgresError):
                            connection.terminate()
                    raise
        except asyncpg.IntegrityConstraintViolationError:
            raise Conflict from None
        except asyncpg.DataError:
            raise  # One game's fault, which must not pass for an outage of them all.
        except FAILURES as error:
            if isinstance(error, TimeoutError):
                self._silent_until = time.monotonic() + RESPITE_SECONDS
            raise Unavailable(cause(error)) from None

    async def _set_up(self, connection: Connection) -> None:
        try:
            await connection.execute(_SET_UP, f"{self._patience * 800:.0f}ms")
        except BaseException:
            connection.terminate()  # The pool would close it politely, and wait for ever on a database that hangs.
            raise


async def _keep_as_it_is(_: Connection) -> None:
    """The usual reset would undo our settings, and add a round trip to every call."""
