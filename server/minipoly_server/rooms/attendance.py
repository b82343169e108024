"""What a server knows about its games that no update has recorded: who has been there, and when it was off itself."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from minipoly_server.matches.match import Match

MOST_GAMES = 20_000  # Beyond this, the notes that were made longest ago are dropped.
TICK_SECONDS = 10
ASLEEP_SECONDS = 3 * TICK_SECONDS  # With no tick for this long, the computer must have been asleep.


@dataclass(slots=True)
class _Notes:
    seen: dict[int, float] = field(default_factory=dict)  # By seat.
    controls_users: set[tuple[int, int]] = field(default_factory=set)  # Each a seat, and its occupant's `since`.


class Attendance:
    """Outlives a room's sleep. `apply` writes it into a match, with whose next update it is then stored."""

    def __init__(self) -> None:
        self._notes: dict[str, _Notes] = {}
        self._running_since = self._last_tick = time.time()
        self._ticking = asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick)

    def note_seen(self, match: Match, seats: Iterable[int]) -> None:
        if match.progress.hosting:
            self._notes_on(match).seen.update(dict.fromkeys(seats, time.time()))

    def note_uses_controls(self, match: Match, seat: int | None) -> None:
        if seat is not None and (occupant := match.progress.occupants.get(seat)) and not occupant.uses_controls:
            occupant.uses_controls = True
            self._notes_on(match).controls_users.add((seat, occupant.since))

    def apply(self, match: Match) -> None:
        """When a server went off is not recorded, so all the time since the game's last update is given back."""
        running_since, progress = self._note_running(), match.progress
        if match.updated < running_since:
            match.postpone(0 if progress.pause else running_since - match.updated)
            match.updated = running_since
        notes = self._notes.get(match.config.code, _NONE)
        if (hosting := progress.hosting) and hosting.host is not None:
            hosting.host_seen = max(hosting.host_seen, running_since, notes.seen.get(hosting.host, 0))
        for seat, since in notes.controls_users:
            if (occupant := progress.occupants.get(seat)) and occupant.since == since:
                occupant.uses_controls = True

    def close(self) -> None:
        self._ticking.cancel()

    def _notes_on(self, match: Match) -> _Notes:
        code = match.config.code
        notes = self._notes[code] = self._notes.pop(code, _Notes())
        if len(self._notes) > MOST_GAMES:
            del self._notes[next(iter(self._notes))]
        return notes

    def _note_running(self) -> float:
        """Returns since when the server has been running without a break."""
        now = time.time()
        if now - self._last_tick > ASLEEP_SECONDS:
            self._running_since = now
        self._last_tick = now
        return self._running_since

    def _tick(self) -> None:
        self._note_running()
        self._ticking = asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick)


_NONE = _Notes()
