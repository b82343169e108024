"""Everyone connected to one room: sending them updates, and telling them who else is connected."""

import asyncio
from collections.abc import Callable

from pydantic_core import to_json

from minipoly_server.matches.hosting import NO_SEAT
from minipoly_server.matches.match import Match
from minipoly_server.rooms.controls_feed import ControlsFeed
from minipoly_server.rooms.listener import Listener
from minipoly_server.storage.store import NOBODY, Connected, Store
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import msg
from minipoly_shared.messages import Presence

PRESENCE_SECONDS = 0.2  # Arrivals and departures within this time are announced together.


class Audience:
    def __init__(self, code: str, store: Store, on_stale_controls: Callable[[], None]) -> None:
        """`on_stale_controls` is called when controls may have changed without an update."""
        self.controls = ControlsFeed(on_stale_controls)
        self._code = code
        self._store = store
        self._listeners: dict[Listener, bytes] = {}  # With the presence that each was last sent, oldest first.
        self._seated: list[Listener] = []
        self._elsewhere = NOBODY
        self._announcement: asyncio.TimerHandle | None = None

    @property
    def spectators(self) -> int:
        return len(self._listeners) - len(self._seated)

    def in_seat(self, seat: int) -> list[Listener]:
        return [listener for listener in self._seated if listener.seat == seat]

    def connected_seats(self) -> frozenset[int]:
        """On any server."""
        return self._here().seats | self._elsewhere.seats

    def add(self, listener: Listener) -> None:
        self._listeners[listener] = b""
        if listener.seat is not None:
            self._seated.append(listener)
        self._send_presence(listener, self._presence())
        self._announce_soon()

    def remove(self, listener: Listener) -> None:
        if self._listeners.pop(listener, None) is None:
            return
        if listener.seat is not None:
            self._seated.remove(listener)
        self.controls.remove(listener)
        self._announce_soon()

    def close(self, listener: Listener, why: Refusal) -> None:
        self.remove(listener)
        listener.close(why)

    def close_all(self, why: Refusal) -> None:
        for listener in list(self._listeners):
            self.close(listener, why)

    def follow_seats(self, match: Match) -> None:
        """Closes the connections whose tokens have been voided, and moves those of a creator who has sat down."""
        for listener in list(self._seated):
            seat = match.seat_of(listener.token or "")
            if seat == listener.seat:
                continue
            if seat is None or seat == NO_SEAT:
                self.close(listener, Refusal(ErrorCode.BAD_TOKEN, msg("You no longer have a seat in this game.")))
                continue
            self.controls.remove(listener)
            listener.seat = seat
            if listener.wants_controls:
                self.controls.add(listener, match)
            self._announce_soon()

    def broadcast(self, update: bytes) -> None:
        """Sends to the players first, so that many spectators do not delay them."""
        for listener in self._seated:
            listener.send(update)
        if self.spectators:
            for listener in self._listeners:
                if listener.seat is None:
                    listener.send(update)

    def set_elsewhere(self, connected: Connected) -> None:
        """Notes who is connected through other servers."""
        if connected != self._elsewhere:
            self._elsewhere = connected
            self._announce_soon()

    def _here(self) -> Connected:
        return Connected(frozenset(each.seat for each in self._seated if each.seat is not None), self.spectators)

    def _presence(self) -> bytes:
        spectators = self.spectators + self._elsewhere.spectators
        return to_json(Presence(connected=sorted(self.connected_seats() - {NO_SEAT}), spectators=spectators))

    def _announce_soon(self) -> None:
        if self._announcement is None:
            self._announcement = asyncio.get_running_loop().call_later(PRESENCE_SECONDS, self._announce)

    def _announce(self) -> None:
        self._announcement = None
        self._store.publish_presence(self._code, self._here())
        presence = self._presence()
        for listener in self._listeners:
            self._send_presence(listener, presence)
        self.controls.note_stale()

    def _send_presence(self, listener: Listener, presence: bytes) -> None:
        if self._listeners[listener] != presence:
            self._listeners[listener] = presence
            listener.send(presence)
