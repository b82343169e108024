"""Small games and changes to store. A store does not look inside their bytes."""

import asyncio

from minipoly_server.storage.store import Change, StoredGame
from tests.servers import PATIENCE


def game(code="AAAAAA", **differences):
    usual = {"created": 100.0, "public": False, "seq": 0, "status": "waiting", "vacant": True, "updated": 100.0}
    return StoredGame(code=code, terms=b'{"terms"}', board=b'{"board"}', state=b'{"state"}', **usual | differences)


def change(code="AAAAAA", seq=1, by="anyone", **differences):
    usual = {"status": "playing", "vacant": False, "updated": 200.0 + seq, "update": update(seq, by)}
    return Change(code=code, seq=seq, state=f'{{"state {seq} by {by}"}}'.encode(), **usual | differences)


def update(seq, by="anyone"):
    return f'{{"update {seq} by {by}"}}'.encode()


async def until(condition):
    """Waits for a true value from a coroutine function."""
    async with asyncio.timeout(PATIENCE):
        while not await condition():  # noqa: ASYNC110 - There is no event for it.
            await asyncio.sleep(0.02)
