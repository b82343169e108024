"""A game's events without its states: the latest, which a snapshot carries, and the earlier ones a page at a time.

A cursor such as `17.2` stands before event 2, counted from 0, of update 17.
"""

import re
from collections import deque

import msgspec
from pydantic_core import from_json

from minipoly_server.rooms import refusals
from minipoly_server.storage.compression import DAMAGE
from minipoly_server.storage.store import Store, each_update
from minipoly_shared.errors import invalid_field
from minipoly_shared.events import Event
from minipoly_shared.i18n import msg

RECENT_EVENTS = 40
UPDATES_PER_PAGE = 40

_CURSOR = re.compile(r"([0-9]{1,9})\.([0-9]{1,9})")


class _Update(msgspec.Struct):
    """The rest of an update is skipped unparsed, and its events stay as JSON, which the garbage collector skips."""

    seq: int
    events: list[msgspec.Raw]


_read_update = msgspec.json.Decoder(_Update).decode

_Entry = tuple[int, int, bytes]  # An update's number, an event's place in it, and the event.


class RecentEvents:
    """Read from the store when a snapshot needs them, so that a move does no work to keep them."""

    def __init__(self, code: str, store: Store) -> None:
        self._code = code
        self._store = store
        self._seq = 0
        self._entries: deque[_Entry] = deque(maxlen=RECENT_EVENTS)

    async def up_to(self, seq: int) -> tuple[list[Event], str | None]:
        """The events, and the cursor that stands before them unless they are the game's first."""
        after = max(self._seq, seq - RECENT_EVENTS)  # Every update has an event.
        self._entries.extend(await _entries(self._store, self._code, after, seq))
        self._seq = seq
        return [from_json(event) for *_, event in self._entries], _cursor(*self._entries[0][:2]) if seq else None


async def page(store: Store, code: str, latest: int, before: str | None) -> bytes:
    """A LogPage as JSON. `latest` is the number of the game's last update."""
    end = min(_read_cursor(before), (latest + 1, 0)) if before else (latest + 1, 0)
    last = end[0] if end[1] else end[0] - 1
    after = max(0, last - UPDATES_PER_PAGE)
    events = [event for *place, event in await _entries(store, code, after, last) if tuple(place) < end]
    return b'{"events":[%b],"earlier":%b}' % (b",".join(events), msgspec.json.encode(_cursor(after + 1, 0)))


async def events_of(store: Store, code: str, seq: int) -> list[Event]:
    return [from_json(event) for *_, event in await _entries(store, code, seq - 1, seq)]


async def _entries(store: Store, code: str, after: int, last: int) -> list[_Entry]:
    entries: list[_Entry] = []
    try:
        async for stored in each_update(store, code, after, last):
            update = _read_update(stored)
            entries += [(update.seq, place, bytes(event)) for place, event in enumerate(update.events)]
    except DAMAGE:
        raise refusals.fault(code) from None
    return entries


def _cursor(seq: int, place: int) -> str | None:
    return None if (seq, place) == (1, 0) else f"{seq}.{place}"


def _read_cursor(cursor: str) -> tuple[int, int]:
    if not (parts := _CURSOR.fullmatch(cursor)):
        raise invalid_field("before", msg("This must be the `earlier` of a snapshot or of another page."))
    return int(parts[1]), int(parts[2])
