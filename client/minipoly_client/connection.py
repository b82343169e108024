"""One seat's, or a spectator's, line to a game. It mends itself."""

import asyncio
import json
import logging
import random
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass
from typing import TypeAlias

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.frames import CloseCode

from minipoly_client.api import tls_context
from minipoly_client.links import Link, is_private
from minipoly_client.reading import UNREADABLE, read
from minipoly_client.trouble import Trouble
from minipoly_shared.actions import Action, Choose, Hello
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.messages import Error, Presence, Snapshot, Update

PATIENCE = 10.0  # Seconds between pings, and for each answer: so a silent line is noticed within 21.
FIRST_RETRY, LONGEST_RETRY = 0.25, 5.0
MAX_FRAME_BYTES = 16 * 1024 * 1024
WORTH_RETRYING = (ErrorCode.UNAVAILABLE, ErrorCode.RATE_LIMITED)

_FRAMES: dict[str, type[Snapshot | Update | Presence | Error]] = {
    "snapshot": Snapshot,
    "update": Update,
    "presence": Presence,
    "error": Error,
}
_LOG = logging.getLogger(__name__)
_LOG.addHandler(logging.NullHandler())  # Otherwise the library prints a traceback for each missed ping.


@dataclass(frozen=True, slots=True)
class Offline:
    """The line is down, for the `reason` given in a sentence. A Snapshot follows when it is back."""

    reason: str
    retry_in: float


Frame: TypeAlias = Snapshot | Update | Presence | Error | Offline


class _StartAgain(Exception):
    """The socket works, but only a new snapshot can tell how the game stands."""


class Connection:
    """Follows a game: as the seat that `token` belongs to, or without one as a spectator."""

    def __init__(self, link: Link, token: str | None = None, *, patience: float = PATIENCE) -> None:
        self._link = link
        self._token = token
        self._patience = patience
        self._outbox: asyncio.Queue[Action] = asyncio.Queue()
        self._unanswered: Choose | None = None
        self._retry_in = FIRST_RETRY

    def send(self, action: Action) -> None:
        """Sends now, or once the line is back. A choice is sent again until it is answered."""
        if isinstance(action, Choose):
            self._unanswered = action
        self._outbox.put_nowait(action)

    async def frames(self) -> AsyncGenerator[Frame, None]:
        """Yields what the server sends, for ever, with an Offline for each failed attempt to reach it.

        Raises a Refusal if the game or the seat no longer exists.
        """
        while True:
            try:
                async with self._connect() as socket, aclosing(self._converse(socket)) as frames:
                    async for frame in frames:
                        yield frame
            except (OSError, EOFError, WebSocketException, _StartAgain) as error:
                wait = self._retry_in * random.uniform(0.7, 1)  # So that a server's clients don't all return at once.
                self._retry_in = min(2 * self._retry_in, LONGEST_RETRY)
                yield Offline(_reason(error), wait)
                await asyncio.sleep(wait)

    def _connect(self) -> connect:
        server = self._link.server
        return connect(
            f"ws{server.removeprefix('http')}/api/v1/games/{self._link.code}/ws",
            ssl=tls_context() if server.startswith("https") else None,
            proxy=None if is_private(server) else True,
            compression=None,
            open_timeout=self._patience,
            ping_interval=self._patience,
            ping_timeout=self._patience,
            close_timeout=1,
            max_size=MAX_FRAME_BYTES,
            logger=_LOG,
        )

    async def _converse(self, socket: ClientConnection) -> AsyncGenerator[Frame, None]:
        snapshot = await self._greet(socket)
        self._resend_after(snapshot)
        if self._unanswered is None:
            self._retry_in = FIRST_RETRY
        writer = asyncio.create_task(self._write(socket))
        try:
            yield snapshot
            seq = snapshot.seq
            while True:
                frame = await _receive(socket)
                if isinstance(frame, Update):
                    if frame.seq != seq + 1:
                        raise _StartAgain("An update went missing.")
                    seq = frame.seq
                self._note(frame)
                yield frame
        finally:
            writer.cancel()

    async def _greet(self, socket: ClientConnection) -> Snapshot:
        await socket.send(Hello(token=self._token).model_dump_json(exclude_none=True))
        async with asyncio.timeout(self._patience):
            while not isinstance(frame := await _receive(socket), Snapshot):
                if isinstance(frame, Error):
                    retry = frame.code in WORTH_RETRYING
                    raise _StartAgain(frame.message) if retry else Refusal(frame.code, frame.message)
        return frame

    def _resend_after(self, snapshot: Snapshot) -> None:
        """Queues the unanswered choice exactly once if its menu still stands, ahead of whatever else waits."""
        self._forget_answered(snapshot)
        waiting = [self._outbox.get_nowait() for _ in range(self._outbox.qsize())]
        for action in (self._unanswered, *(each for each in waiting if not isinstance(each, Choose))):
            if action:
                self._outbox.put_nowait(action)

    def _note(self, frame: Frame) -> None:
        if isinstance(frame, Update):
            self._retry_in = FIRST_RETRY
            self._forget_answered(frame)
        elif isinstance(frame, Error):
            if frame.code == ErrorCode.BAD_TOKEN:
                raise Refusal(frame.code, frame.message)
            if self._unanswered and frame.code in WORTH_RETRYING:
                raise _StartAgain(frame.message)
            if self._unanswered and frame.menu == self._unanswered.menu:
                self._unanswered = None

    def _forget_answered(self, frame: Snapshot | Update) -> None:
        menu = frame.state.menu
        if self._unanswered and (menu is None or menu.id != self._unanswered.menu):
            self._unanswered = None

    async def _write(self, socket: ClientConnection) -> None:
        try:
            while True:
                action = await self._outbox.get()
                await socket.send(action.model_dump_json(exclude_none=True))
        except ConnectionClosed:
            pass  # The reader meets the same error, and reconnects.


async def _receive(socket: ClientConnection) -> Snapshot | Update | Presence | Error:
    """The next frame of a type that this client knows."""
    while True:
        text = await socket.recv()
        try:
            data = json.loads(text)
            if model := _FRAMES.get(data["type"]):
                return read(model, data)
        except (*UNREADABLE, KeyError, TypeError):
            raise Trouble("The server sent something that this version of minipoly cannot read.") from None


def _reason(error: Exception) -> str:
    match error:
        case _StartAgain():
            return str(error)
        case ConnectionClosed() if error.rcvd and error.rcvd.code in (CloseCode.GOING_AWAY, CloseCode.SERVICE_RESTART):
            return "The host is offline."
        case ConnectionClosed() | ConnectionResetError() | TimeoutError():
            return "The connection was lost."
        case InvalidStatus() if error.response.status_code < 500:
            return f"The server refused the connection (HTTP {error.response.status_code})."
    return "The host is offline."
