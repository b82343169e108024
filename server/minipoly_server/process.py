"""Tunes the garbage collector, thread switching and the open-file limit for thousands of connections."""

import asyncio
import gc
import math
import sys
from contextlib import suppress

COLLECT_EVERY_SECONDS = 0.25
MEMORY_GROWTH, TASK_GROWTH = 2, 1.5
SPARE_FILES = 100  # For the database, the log and connections that are being refused.


def tune() -> None:
    """Call it once, on the running event loop."""
    sys.setswitchinterval(0.001)  # The longest that the thread for heavy work can hold the GIL.
    gc.freeze()  # What was imported lives for ever, so the collector need not visit it.
    gc.disable()
    _collect(sys.getallocatedblocks(), len(asyncio.all_tasks()))


def _collect(usual_blocks: int, usual_tasks: int) -> None:
    """Collects young objects on a timer, and all objects only if memory doubles without more connections.

    A full collection pauses a large server for a second, and Python's own trigger would run one every few seconds.
    It would free next to nothing, since a room or a connection leaves no reference cycle behind.
    """
    gc.collect(1)
    if sys.getallocatedblocks() > MEMORY_GROWTH * usual_blocks:
        tasks = len(asyncio.all_tasks())  # Each connection has one.
        if tasks < TASK_GROWTH * usual_tasks:
            gc.collect()
        usual_blocks, usual_tasks = sys.getallocatedblocks(), tasks
    asyncio.get_running_loop().call_later(COLLECT_EVERY_SECONDS, _collect, usual_blocks, usual_tasks)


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
