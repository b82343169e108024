"""Waiting for a condition, which tests do instead of sleeping."""

import asyncio
import inspect
import time

PATIENCE = 60  # Seconds before a wait counts as a hang. It says nothing about speed.
_POLL_SECONDS = 0.02


def eventually(condition, what="the condition"):
    """Waits for a true value from `condition`, and returns it."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(_POLL_SECONDS)
    return value


async def until(condition, what="the condition"):
    """`eventually` for asyncio tests. `condition` may be a coroutine function."""
    deadline = time.monotonic() + PATIENCE
    while not (value := await result if inspect.isawaitable(result := condition()) else result):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        await asyncio.sleep(_POLL_SECONDS)
    return value
