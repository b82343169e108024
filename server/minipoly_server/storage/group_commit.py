"""Many games' changes in one transaction, so that they share the wait for the disk."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from minipoly_server import metrics
from minipoly_server.storage.store import Change, Unavailable

LARGEST_GROUP = 64
GATHER_SECONDS, GATHER_STEPS = 0.001, 4

_Waiting = tuple[Change, asyncio.Future[None]]


class GroupCommit:
    """While one group is being written, the next one gathers. A lone change waits for nothing."""

    def __init__(self, write: Callable[[Sequence[Change]], Awaitable[None]]) -> None:
        """`write` stores all of the changes or none of them."""
        self._write = write
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Waiting] = []
        self._writer: asyncio.Task[None] | None = None

    def append(self, change: Change) -> Awaitable[None]:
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
        """On a busy server, waits for as long as changes keep coming: a commit costs as much as several moves."""
        for _ in range(GATHER_STEPS):
            gathered = len(self._waiting)
            if gathered == 1 or gathered >= LARGEST_GROUP:
                return
            await asyncio.sleep(GATHER_SECONDS)
            if len(self._waiting) == gathered:
                return

    async def _write_group(self, group: list[_Waiting]) -> None:
        try:
            with metrics.WRITE_SECONDS.time():
                await self._write([change for change, _ in group])
        except Unavailable as error:
            # Those who queued meanwhile would only wait as long again, to hear the same.
            group, self._waiting = group + self._waiting, []
            _answer(group, error)
        except Exception as error:
            if len(group) == 1:
                _answer(group, error)
            else:  # One game's conflict, or its fault, must not fail the others.
                for waiting in group:
                    await self._write_group([waiting])
        else:
            _answer(group, None)


def _answer(group: list[_Waiting], error: Exception | None) -> None:
    for _, stored in group:
        if stored.cancelled():
            continue
        if error:
            stored.set_exception(error)
        else:
            stored.set_result(None)
