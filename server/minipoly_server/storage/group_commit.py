"""Writes many games' changes in one transaction, so that they share the wait for the disk."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from minipoly_server import metrics
from minipoly_server.costs.account import current_account
from minipoly_server.storage.compression import MIN_COMPRESSED_BYTES, compress
from minipoly_server.storage.store import Change, Unavailable

LARGEST_GROUP = 64
GATHER_SECONDS, GATHER_STEPS = 0.001, 4

_Pending = tuple[Change, asyncio.Future[None]]


class GroupCommit:
    """Changes that arrive during a write queue up, and form the next group. On an idle server there is no delay."""

    def __init__(self, write: Callable[[Sequence[Change]], Awaitable[None]]) -> None:
        """`write` stores all of the changes or none of them. It gets their updates already compressed."""
        self._write = write
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Pending] = []
        self._writer: asyncio.Task[None] | None = None

    def append(self, change: Change) -> Awaitable[None]:
        """Charges the current address for the disk space."""
        if len(change.update) >= MIN_COMPRESSED_BYTES:
            change = replace(change, update=compress(change.update))
        current_account().disk.charge(len(change.update))
        stored = self._loop.create_future()
        self._waiting.append((change, stored))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_all())
        return stored

    async def _write_all(self) -> None:
        try:
            while self._waiting:
                await self._gather()
                group, self._waiting = self._waiting[:LARGEST_GROUP], self._waiting[LARGEST_GROUP:]
                await self._write_group(group)
        finally:
            self._writer = None

    async def _gather(self) -> None:
        """Waits a few milliseconds while changes keep arriving, since a commit costs as much CPU as several moves."""
        for _ in range(GATHER_STEPS):
            gathered = len(self._waiting)
            if gathered == 1 or gathered >= LARGEST_GROUP:
                return
            await asyncio.sleep(GATHER_SECONDS)
            if len(self._waiting) == gathered:
                return

    async def _write_group(self, group: list[_Pending]) -> None:
        try:
            with metrics.WRITE_SECONDS.time():
                await self._write([change for change, _ in group])
        except Unavailable as error:
            # Fail the queued changes too, or they would wait out another timeout for the same error.
            group, self._waiting = group + self._waiting, []
            _resolve(group, error)
        except Exception as error:
            if len(group) == 1:
                _resolve(group, error)
            else:  # Retry one by one, so that one game's error does not fail the others.
                for waiting in group:
                    await self._write_group([waiting])
        else:
            _resolve(group, None)


def _resolve(group: list[_Pending], error: Exception | None) -> None:
    for _, stored in group:
        if stored.cancelled():
            continue
        if error:
            stored.set_exception(error)
        else:
            stored.set_result(None)
