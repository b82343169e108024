"""Sends each connection that asked for them its own controls, and again whenever they change."""

import asyncio
import math
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from minipoly_server.matches.controls import registry
from minipoly_server.matches.controls.feature import ChangesAt, Entry, Feature, FollowsMoves, Viewer
from minipoly_server.matches.controls.registry import as_message, is_ordinary_move, list_entries
from minipoly_server.matches.match import Match
from minipoly_server.rooms.listener import Listener
from minipoly_server.rules.frozen import to_json
from minipoly_shared.controls import Controls
from minipoly_shared.events import Event

_CONTROLS = TypeAdapter(Controls)


@dataclass(slots=True)
class _Group:
    """The connections of one seat, or of all the spectators, with their latest entries and the frame made from them."""

    entries: dict[Feature, tuple[Entry, ...]] = field(default_factory=dict)
    follow_moves: list[Feature] = field(default_factory=list)
    frame: bytes = b""
    changes_at: float = math.inf
    listeners: set[Listener] = field(default_factory=set)


class ControlsFeed:
    """Pass it a match only under the room's lock, so that nobody hears of a change before it is stored."""

    __slots__ = ("_absent", "_connected", "_deadline", "_groups", "_on_stale", "_timer", "_was_overdue")

    def __init__(self, on_stale: Callable[[], None]) -> None:
        """`on_stale` should lead to `send_changes`."""
        self._on_stale: Callable[[], None] | None = on_stale
        self._groups: dict[int | None, _Group] = {}
        self._absent: Collection[int] = ()
        self._connected: Collection[int] = ()
        self._deadline = math.inf  # When controls will next change without an update.
        self._was_overdue = False
        self._timer: asyncio.TimerHandle | None = None

    def note_stale(self) -> None:
        """Controls may have changed without an update: a deadline has passed, or someone has come or gone."""
        if self._groups and self._on_stale:
            self._on_stale()

    def close(self) -> None:
        self._on_stale = None

    def add(self, listener: Listener, match: Match) -> None:
        group = self._groups.setdefault(listener.seat, _Group())
        self._refresh(match, listener.seat, group, now := time.time(), registry.FEATURES)
        self._watch(min(self._next_change(match, now), self._deadline))
        group.listeners.add(listener)
        listener.send(group.frame)

    def remove(self, listener: Listener) -> None:
        if group := self._groups.get(listener.seat):
            group.listeners.discard(listener)
            if not group.listeners:
                del self._groups[listener.seat]
        if not self._groups:
            self._watch(math.inf)

    def note_connected(self, match: Match, seats: Collection[int]) -> None:
        """Not called for a join, so that a newcomer is not said to be absent while their socket is still opening."""
        self._absent = [seat for seat in match.progress.occupants if seat not in seats]
        self._connected = seats

    def controls_of(self, match: Match, seat: int) -> Controls:
        entries = list_entries(match, Viewer(match, seat, time.time(), self._absent, self._connected))
        return _CONTROLS.validate_json(to_json(as_message(entries, seat)))

    def after_update(self, match: Match, events: list[Event]) -> None:
        """After most moves, only the features that follow moves are run, and the timer is set for the next deadline."""
        now = time.time()
        if self._was_overdue or self._deadline <= now or not is_ordinary_move(events):
            self.send_changes(match)
        elif self._groups:
            for seat, group in self._groups.items():
                if group.follow_moves:
                    self._refresh(match, seat, group, now, group.follow_moves)
            self._watch(self._next_change(match, now))

    def send_changes(self, match: Match) -> None:
        now = time.time()
        for seat, group in self._groups.items():
            self._refresh(match, seat, group, now, registry.FEATURES)
        if self._groups:
            self._watch(self._next_change(match, now))

    def _next_change(self, match: Match, now: float) -> float:
        deadline = match.deadline or math.inf
        self._was_overdue = deadline <= now
        return min(math.inf if self._was_overdue else deadline, *(each.changes_at for each in self._groups.values()))

    def _refresh(self, match: Match, seat: int | None, group: _Group, now: float, features: list[Feature]) -> None:
        viewer = Viewer(match, seat, now, self._absent, self._connected)
        listed = {feature: tuple(feature(match, viewer)) for feature in features}
        if listed.items() <= group.entries.items():
            return
        group.entries |= listed
        group.follow_moves = [feature for feature in features if FollowsMoves() in listed[feature]]
        entries = [entry for each in group.entries.values() for entry in each]
        group.changes_at = min((entry.time for entry in entries if isinstance(entry, ChangesAt)), default=math.inf)
        frame = to_json(as_message(entries, seat))
        if frame != group.frame:  # The entries also change with the reason that a control is not on offer.
            group.frame = frame
            for listener in group.listeners:
                listener.send(frame)

    def _watch(self, deadline: float) -> None:
        if deadline == self._deadline:
            return
        if self._timer:
            self._timer.cancel()
        self._deadline, self._timer = deadline, None
        self._wait()

    def _wait(self) -> None:
        """It checks the time again on waking, since the event loop's clock is not the one that deadlines use."""
        if self._deadline == math.inf:
            return
        if (seconds := self._deadline - time.time()) > 0:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._wait)
        else:
            self.note_stale()
