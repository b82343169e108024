"""Tunes the garbage collector, thread switching and the open-file limit for thousands of connections."""

import asyncio
import gc
import sys
from contextlib import suppress

COLLECT_EVERY_SECONDS = 0.25
FULL_COLLECTION_GROWTH = 2


def tune() -> None:
    """Call it once, on the running event loop."""
    sys.setswitchinterval(0.001)  # The longest that the expert computers' thread can hold the GIL.
    _allow_open_files()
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


def _allow_open_files() -> None:
    """A connection is an open file, and the usual limit is 1024 or less."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (10_240 if most == resource.RLIM_INFINITY else most, most))
