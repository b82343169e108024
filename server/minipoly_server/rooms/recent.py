"""A game's latest events, which a snapshot carries so that a newcomer sees what has just happened."""

from collections import deque

from pydantic_core import from_json, to_json

from minipoly_server.storage.store import Store
from minipoly_shared.events import Event

RECENT_EVENTS = 40


class RecentEvents:
    """Read from the store when a snapshot needs them, so that a move does no work to keep them."""

    def __init__(self, code: str, store: Store) -> None:
        self._code = code
        self._store = store
        self._seq = 0
        self._events: deque[bytes] = deque(maxlen=RECENT_EVENTS)  # As JSON, which the garbage collector skips.

    async def up_to(self, seq: int) -> list[Event]:
        after = max(self._seq, seq - RECENT_EVENTS)  # Every update has an event.
        if after < seq:
            updates = await self._store.updates(self._code, after, seq - after)
            self._events.extend([to_json(event) for update in updates for event in from_json(update)["events"]])
            self._seq = seq
        return [*map(from_json, self._events)]
