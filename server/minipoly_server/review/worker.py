"""Has a review worked out by another process, since a thread would hold the GIL against every live game."""

import asyncio
import sys
from asyncio.subprocess import PIPE
from collections.abc import Callable
from contextlib import suppress

from pydantic_core import to_json

from minipoly_server.matches.stored import read_config
from minipoly_server.storage.store import Store, StoredGame, each_update

MOST_SECONDS = 600  # By the clock. The worker gives up on the chances long before, so this is for one that hangs.


async def work_out(store: Store, game: StoredGame, report: Callable[[float], None]) -> tuple[bytes, float]:
    """The review as JSON, and the CPU seconds that it took. `report` is told what share of the game has been read."""
    config = read_config(game.config)
    command = sys.executable, "-P", "-m", "minipoly_server.review"
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
    assert process.stdin
    try:
        async with asyncio.timeout(MOST_SECONDS):
            process.stdin.write(
                to_json([config.ruleset, to_json(config.settings), config.board_toml, game.seq]) + b"\n"
            )
            sent = 0
            async for update in each_update(store, game.code, 0, game.seq):
                process.stdin.write(update + b"\n")
                await process.stdin.drain()
                report((sent := sent + 1) / game.seq)
            process.stdin.close()
            output, _ = await process.communicate()
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    if process.returncode or sent < game.seq:
        raise ChildProcessError(f"the review ended with status {process.returncode}, after {sent} updates")
    seconds, _, review = output.partition(b"\n")
    return review, float(seconds)
