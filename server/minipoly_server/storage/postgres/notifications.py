"""Servers tell each other which games have changed, by LISTEN and NOTIFY. The changes are read from the tables."""

import asyncio
import logging
import time
from collections.abc import Iterable
from contextlib import suppress

from minipoly_server.storage.postgres.pool import FAILURES, Pool, cause, connect
from minipoly_server.storage.store import Unavailable

CHANNEL = "minipoly"
CODES_PER_NOTIFICATION = 1000  # PostgreSQL carries under 8000 bytes in one.
BATCH_SECONDS = 0.005  # Between notifications, since each takes a lock that all the servers share.
POLL_SECONDS = 3  # The longest that a lost notification can delay an update.
PING_SECONDS = 5
RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


class Notifier:
    """`keep_sending` and `keep_listening` must be running."""

    def __init__(self, url: str, pool: Pool, server_id: str) -> None:
        self._url = url
        self._pool = pool
        self._server_id = server_id
        self._unsent: set[str] = set()
        self._has_unsent = asyncio.Event()
        self._received: set[str] = set()
        self._has_received = asyncio.Event()
        self._next_poll = time.monotonic() + POLL_SECONDS
        self._disconnected = False

    def announce(self, codes: Iterable[str]) -> None:
        """Notifies the other servers in the background. Call it after the write has been committed."""
        self._unsent.update(codes)
        self._has_unsent.set()

    def mark_changed(self, codes: Iterable[str]) -> None:
        """Has `wait_for_changes` on this server return these codes."""
        self._received.update(codes)
        self._has_received.set()

    async def wait_for_changes(self) -> set[str] | None:
        """The codes received since the last call, or None when it is time to poll every game."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._next_poll - time.monotonic()):
                await self._has_received.wait()
        received, self._received = self._received, set()
        self._has_received.clear()
        if received and time.monotonic() < self._next_poll:
            return received
        self._next_poll = time.monotonic() + POLL_SECONDS
        return None

    async def keep_sending(self) -> None:
        while True:
            await self._has_unsent.wait()
            with suppress(Unavailable):  # The other servers will find the change when they poll.
                await self.flush()
            await asyncio.sleep(BATCH_SECONDS)

    async def flush(self) -> None:
        codes, self._unsent = list(self._unsent), set()
        self._has_unsent.clear()
        for start in range(0, len(codes), CODES_PER_NOTIFICATION):
            payload = " ".join([self._server_id, *codes[start : start + CODES_PER_NOTIFICATION]])
            await self._pool.rows("SELECT pg_notify($1, $2)", CHANNEL, payload)

    async def keep_listening(self) -> None:
        while True:
            try:
                await self._listen()
            except FAILURES as error:
                if not self._disconnected:
                    log.warning("lost the connection that listens for other servers: %s", cause(error))
                self._disconnected = True
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self) -> None:
        """Listens until the connection fails, and raises that failure."""
        connection = await connect(self._url, "listener", PING_SECONDS)
        closed = asyncio.Event()
        connection.add_termination_listener(lambda _: closed.set())
        try:
            async with asyncio.timeout(PING_SECONDS):
                await connection.add_listener(CHANNEL, self._notified)
            self._on_connected()
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(closed.wait(), PING_SECONDS)
                await connection.execute("SELECT 1", timeout=PING_SECONDS)  # Detects a dead connection.
        finally:
            connection.terminate()

    def _on_connected(self) -> None:
        """Forces a poll of every game, since notifications are lost while there is no connection."""
        if self._disconnected:
            log.info("listening for other servers again")
        self._disconnected, self._next_poll = False, 0
        self._has_received.set()

    def _notified(self, _connection: object, _pid: int, _channel: str, payload: object) -> None:
        sender, *codes = str(payload).split(" ")
        if sender != self._server_id:
            self.mark_changed(codes)
