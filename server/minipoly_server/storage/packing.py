"""Packs a finished game: its config and board, and its updates in blocks, which compress far better than single ones.

Each block is one transaction, and reads the same as the rows that it replaces, so packing can stop anywhere. Blocks
always start at the same updates. One that is written again, or by two servers at once, therefore covers all that it
empties. The emptied rows stay, so that a writer who is out of date still finds its `seq` taken.
"""

import asyncio

from minipoly_server.storage.compression import UPDATES_PER_BLOCK, block_of, frame_of
from minipoly_server.storage.store import PAGE_BYTES, Store, each_update

MOST_BLOCK_BYTES = 4 * PAGE_BYTES  # Reading any update of a block decompresses it all, so larger ones are not made.


async def pack(store: Store, code: str, seq: int) -> None:
    """Its last block comes last, and marks the game as packed."""
    if game := await store.load(code):
        config, board = [await asyncio.to_thread(frame_of, each) for each in (game.config, game.board)]
        await store.administration.pack_terms(code, game.config, config, board)
    for after in range(0, seq, UPDATES_PER_BLOCK):
        last = min(after + UPDATES_PER_BLOCK, seq)
        if updates := await _packable(store, code, after, last):
            await store.pack(code, after, last, await asyncio.to_thread(block_of, updates))


async def _packable(store: Store, code: str, after: int, last: int) -> list[bytes] | None:
    """None if they are too large, could not be split apart again, or are not all there."""
    updates, size = [], 0
    async for update in each_update(store, code, after, last):
        updates.append(update)
        size += len(update)
        if size > MOST_BLOCK_BYTES or b"\n" in update:
            return None
    return updates if len(updates) == last - after else None
