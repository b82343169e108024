"""How servers wake each other. A notification only names games; what happened is always read from the tables."""

import asyncio
import logging
import time
from collections.abc import Iterable
from contextlib import suppress

from minipoly_server.storage.postgres_pool import FAILURES, Pool, cause, connect
from minipoly_server.storage.store import Unavailable

CHANNEL = "minipoly"
CODES_PER_NOTIFICATION = 1000  # PostgreSQL carries under 8000 bytes in one.
BATCH_SECONDS = 0.005  # Between notifications, since each takes a lock that all the servers share.
POLL_SECONDS = 3  # The longest that a lost notification can delay an update.
PING_SECONDS = 5
RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


class News:
    """`keep_telling` and `keep_listening` must be running."""

    def __init__(self, url: str, pool: Pool, server: str) -> None:
        self._url = url
        self._pool = pool
        self._server = server
        self._untold: set[str] = set()
        self._has_untold = asyncio.Event()
        self._heard: set[str] = set()
        self._has_heard = asyncio.Event()
        self._next_poll = time.monotonic() + POLL_SECONDS
        self._deaf = False

    def tell(self, codes: Iterable[str]) -> None:
        """Wakes the other servers soon. Call it after the write has been committed."""
        self._untold.update(codes)
        self._has_untold.set()

    def hear(self, codes: Iterable[str]) -> None:
        self._heard.update(codes)
        self._has_heard.set()

    async def next(self) -> set[str] | None:
        """The games that were heard of since the last call, or None when it is time to look at them all."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._next_poll - time.monotonic()):
                await self._has_heard.wait()
        heard, self._heard = self._heard, set()
        self._has_heard.clear()
        if heard and time.monotonic() < self._next_poll:
            return heard
        self._next_poll = time.monotonic() + POLL_SECONDS
        return None

    async def keep_telling(self) -> None:
        while True:
            await self._has_untold.wait()
            with suppress(Unavailable):  # The others' polls make up for it.
                await self.flush()
            await asyncio.sleep(BATCH_SECONDS)

    async def flush(self) -> None:
        codes, self._untold = list(self._untold), set()
        self._has_untold.clear()
        for start in range(0, len(codes), CODES_PER_NOTIFICATION):
            payload = " ".join([self._server, *codes[start : start + CODES_PER_NOTIFICATION]])
            await self._pool.rows("SELECT pg_notify($1, $2)", CHANNEL, payload)

    async def keep_listening(self) -> None:
        while True:
            try:
                await self._listen()
            except FAILURES as error:
                if not self._deaf:
                    log.warning("lost the connection that listens for other servers: %s", cause(error))
                self._deaf = True
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self) -> None:
        """Ends only by raising."""
        connection = await connect(self._url, "listener", PING_SECONDS)
        closed = asyncio.Event()
        connection.add_termination_listener(lambda _: closed.set())
        try:
            async with asyncio.timeout(PING_SECONDS):
                await connection.add_listener(CHANNEL, self._notified)
            self._resume()
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(closed.wait(), PING_SECONDS)
                await connection.execute("SELECT 1", timeout=PING_SECONDS)  # A dead line is as quiet as a live one.
        finally:
            connection.terminate()

    def _resume(self) -> None:
        """Anything may have happened while nobody listened."""
        if self._deaf:
            log.info("listening for other servers again")
        self._deaf, self._next_poll = False, 0
        self._has_heard.set()

    def _notified(self, _connection: object, _pid: int, _channel: str, payload: object) -> None:
        sender, *codes = str(payload).split(" ")
        if sender != self._server:
            self.hear(codes)
