"""Gives each key to whatever the keys before it led to.

Textual sends a key to the focused widget at once, even while earlier keys are still on their way to move the focus
or the highlight, or to open a screen. So keys that arrive together, from a quick typist or over a slow line, would
overtake each other.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from textual.app import App
from textual.events import Event
from textual.message_pump import MessagePump

ROUNDS = 2  # One for a key to bubble up to its binding, and one for the message that the binding sends.


class Typeahead:
    """Keys keep the time at which they were typed, so a Guard still knows those that came early."""

    def __init__(self, app: App[Any], deliver: Callable[[Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._keys: deque[Event] = deque()
        self._held = False
        self._changed = asyncio.Event()

    def __len__(self) -> int:
        return len(self._keys)

    def add(self, key: Event) -> None:
        self._keys.append(key)
        self._changed.set()

    def hold(self) -> None:
        """Keeps keys back until `release`, because the screen that they are meant for is not there yet."""
        self._held = True

    def release(self) -> None:
        self._held = False
        self._changed.set()

    def discard(self) -> None:
        """Forgets the waiting keys, because the screen that they were meant for is not coming."""
        self._keys.clear()

    async def run(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            while self._keys and not self._held:
                await self._settle()
                if self._keys and not self._held:
                    await self._deliver(self._keys.popleft())

    async def _settle(self) -> None:
        """Waits until every message between the focus and the app is handled, and the focus has come to rest."""
        quiet = 0
        while quiet < ROUNDS:
            before = self._path()
            for node in before:
                await _drained(node)
            quiet = quiet + 1 if self._path() == before else 0

    def _path(self) -> list[MessagePump]:
        return [*(self._app.focused or self._app.screen).ancestors_with_self]


async def _drained(node: MessagePump) -> None:
    """Waits until the node has handled the messages that it has now, or has closed."""
    reached = asyncio.get_running_loop().create_future()
    if node.call_later(reached.set_result, None):
        closed = [] if isinstance(node, App) else [node.task]  # An app has no task of its own, and outlives this one.
        await asyncio.wait([reached, *closed], return_when=asyncio.FIRST_COMPLETED)
