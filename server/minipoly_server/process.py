"""Tunes the garbage collector, thread switching and the open-file limit for thousands of connections."""

import asyncio
import gc
import math
import sys
from contextlib import suppress

COLLECT_EVERY_SECONDS = 0.25
FULL_COLLECTION_GROWTH = 2
SPARE_FILES = 100  # For the database, the log and connections that are being refused.


def tune() -> None:
    """Call it once, on the running event loop."""
    sys.setswitchinterval(0.001)  # The longest that the thread for heavy work can hold the GIL.
    gc.freeze()  # What was imported lives for ever, so the collector need not visit it.
    gc.disable()
    _collect(sys.getallocatedblocks())


def _collect(blocks_after_full: int) -> None:
    """Collects young objects on a timer, and all objects only when memory has doubled.

    Python's own trigger counts allocations. Every move replaces a game's objects, so it would run a full collection
    every few seconds, pausing the server and freeing nothing.
    """
    if sys.getallocatedblocks() > FULL_COLLECTION_GROWTH * blocks_after_full:
        gc.collect()
        blocks_after_full = sys.getallocatedblocks()
    else:
        gc.collect(1)
    asyncio.get_running_loop().call_later(COLLECT_EVERY_SECONDS, _collect, blocks_after_full)


def allow_connections() -> float:
    """Raises the limit on open files, which is usually 1024 or less, and returns how many connections it allows."""
    if sys.platform == "win32":
        return math.inf
    import resource

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (10_240 if most == resource.RLIM_INFINITY else most, most))
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return math.inf if files == resource.RLIM_INFINITY else files - min(SPARE_FILES, files // 4)
