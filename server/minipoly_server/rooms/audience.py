"""Everyone connected to one room: fan-out, and who is present."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from pydantic_core import to_json

from minipoly_server.storage.store import NOBODY, Connected, Store
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.messages import Presence

PRESENCE_SECONDS = 0.2  # Arrivals and departures within this time are announced together.


class Listener(Protocol):
    """One connection. Neither method waits, so a slow reader never holds up a room."""

    seat: int | None
    token: str | None

    def send(self, frame: bytes) -> None: ...

    def dismiss(self, why: Refusal) -> None:
        """Sends what is queued, then the refusal, and closes."""


class Audience:
    def __init__(self, code: str, store: Store) -> None:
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

    def add(self, listener: Listener) -> None:
        self._listeners[listener] = b""
        if listener.seat is not None:
            self._seated.append(listener)
        self._tell_presence(listener, self._presence())
        self._announce_soon()

    def remove(self, listener: Listener) -> None:
        if self._listeners.pop(listener, None) is None:
            return
        if listener.seat is not None:
            self._seated.remove(listener)
        self._announce_soon()

    def dismiss(self, listener: Listener, why: Refusal) -> None:
        self.remove(listener)
        listener.dismiss(why)

    def dismiss_all(self, why: Refusal) -> None:
        for listener in list(self._listeners):
            self.dismiss(listener, why)

    def dismiss_unseated(self, seat_of: Callable[[str], int | None]) -> None:
        """Closes the connections whose tokens have been voided."""
        for listener in list(self._seated):
            if listener.token and seat_of(listener.token) != listener.seat:
                self.dismiss(listener, Refusal(ErrorCode.BAD_TOKEN, "You have left this game."))

    def broadcast(self, update: bytes) -> None:
        """Players first, so that a crowd does not delay them."""
        for listener in self._seated:
            listener.send(update)
        if self.spectators:
            for listener in self._listeners:
                if listener.seat is None:
                    listener.send(update)

    def set_elsewhere(self, attendance: Connected) -> None:
        if attendance != self._elsewhere:
            self._elsewhere = attendance
            self._announce_soon()

    def _here(self) -> Connected:
        return Connected(frozenset(each.seat for each in self._seated if each.seat is not None), self.spectators)

    def _presence(self) -> bytes:
        here, elsewhere = self._here(), self._elsewhere
        seats, spectators = sorted(here.seats | elsewhere.seats), here.spectators + elsewhere.spectators
        return to_json(Presence(connected=seats, spectators=spectators))

    def _announce_soon(self) -> None:
        if self._announcement is None:
            self._announcement = asyncio.get_running_loop().call_later(PRESENCE_SECONDS, self._announce)

    def _announce(self) -> None:
        self._announcement = None
        self._store.publish_presence(self._code, self._here())
        presence = self._presence()
        for listener in self._listeners:
            self._tell_presence(listener, presence)

    def _tell_presence(self, listener: Listener, presence: bytes) -> None:
        if self._listeners[listener] != presence:
            self._listeners[listener] = presence
            listener.send(presence)
