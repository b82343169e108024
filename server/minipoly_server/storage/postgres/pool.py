"""Connections to PostgreSQL. Every call has a timeout, so a database that hangs is treated like one that is down."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeAlias

import asyncpg

from minipoly_server.storage.postgres.parameters import driver_arguments
from minipoly_server.storage.store import Conflict, Unavailable

if TYPE_CHECKING:
    from asyncpg.pool import PoolConnectionProxy

Connection: TypeAlias = "asyncpg.Connection[Any] | PoolConnectionProxy[Any]"

MAX_CONNECTIONS = 6
# For this long after a timeout, calls fail at once. Otherwise each action queued in a game would time out in turn.
FAIL_FAST_SECONDS = 0.5

FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)

_SET_UP = """SELECT
    -- Shorter than our own timeout, so that a held lock is not mistaken for a hang, and no abandoned work piles up.
    set_config('statement_timeout', $1, false), set_config('idle_in_transaction_session_timeout', $1, false),
    -- Or a plan that was cached while a table was small would keep scanning all of it as it grows.
    set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),
    -- A commit must reach the disk. Any stricter setting of the host's is kept.
    CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', false) END"""


def cause(error: BaseException) -> str:
    """The error's first line. PostgreSQL's further lines may quote a row, which holds a game's dice secret."""
    if isinstance(error, TimeoutError):
        return "it does not answer"
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno)
    return (getattr(error, "strerror", None) or str(error) or type(error).__name__).splitlines()[0].rstrip(".")


async def connect(url: str, purpose: str, seconds: float) -> "asyncpg.Connection[Any]":
    """A connection outside the pool, which shows in pg_stat_activity as `minipoly PURPOSE`.

    It waits for `seconds`, unless the URL has a `connect_timeout`.
    """
    defaults: dict[str, Any] = {"timeout": seconds, "server_settings": {"application_name": f"minipoly {purpose}"}}
    connection: asyncpg.Connection[Any] = await asyncpg.connect(**defaults | driver_arguments(url))
    return connection


class Pool:
    """A call that fails raises Conflict or Unavailable within `call_seconds`."""

    def __init__(self, url: str, call_seconds: float) -> None:
        self._call_seconds = call_seconds
        self._fail_fast_until = 0.0
        self._pool = asyncpg.create_pool(
            **driver_arguments(url),
            min_size=0,
            max_size=MAX_CONNECTIONS,
            init=self._set_up,
            reset=_no_reset,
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
        if time.monotonic() < self._fail_fast_until:
            raise Unavailable(cause(TimeoutError()))
        try:
            async with asyncio.timeout(self._call_seconds), self._pool.acquire() as connection:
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
            raise  # Bad data in one game, which must not be reported as an outage.
        except FAILURES as error:
            if isinstance(error, TimeoutError):
                self._fail_fast_until = time.monotonic() + FAIL_FAST_SECONDS
            raise Unavailable(cause(error)) from None

    async def _set_up(self, connection: Connection) -> None:
        try:
            await connection.execute(_SET_UP, f"{self._call_seconds * 800:.0f}ms")
        except BaseException:
            connection.terminate()  # The pool would close it gracefully, and wait for ever on a database that hangs.
            raise


async def _no_reset(_: Connection) -> None:
    """asyncpg's default reset would undo our settings, and add a round trip to every call."""
