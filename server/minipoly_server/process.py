"""Sets the interpreter and the process up for holding thousands of connections."""

import asyncio
import gc
import sys
from contextlib import suppress

COLLECT_EVERY_SECONDS = 0.25
FULL_COLLECTION_GROWTH = 2


def tune() -> None:
    """Call it once, on the running event loop."""
    sys.setswitchinterval(0.001)  # A thinking expert gives way to the event loop within this time.
    _allow_open_files()
    gc.freeze()  # What was imported lives for ever, so the collector need not visit it.
    gc.disable()
    _collect(sys.getallocatedblocks())


def _collect(blocks_after_full: int) -> None:
    """Collects young objects by the clock, and all of them only when memory has doubled.

    Python goes by counts of objects. Rooms replace theirs with every move, which makes it stop to walk all that
    they hold every few seconds, and find nothing.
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
