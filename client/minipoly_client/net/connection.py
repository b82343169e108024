"""One seat's, or a spectator's, WebSocket to a game. It reconnects by itself."""

import asyncio
import json
import logging
import random
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import dataclass
from typing import TypeAlias, get_args

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, ProxyError, WebSocketException
from websockets.frames import CloseCode

from minipoly_client.errors import ClientError
from minipoly_client.net.api import tls_context
from minipoly_client.net.links import Link
from minipoly_client.net.proxy import proxy_for
from minipoly_client.net.reading import UNREADABLE, read
from minipoly_client.text import render, tr
from minipoly_shared.actions import Action, Choose, Hello, key_of
from minipoly_shared.controls import Controls
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.messages import Done, Error, Presence, Snapshot, Update

PATIENCE = 10.0  # Seconds between pings, and for each answer: so a silent connection is noticed within 21.
FIRST_RETRY, LONGEST_RETRY = 0.25, 5.0
MAX_FRAME_BYTES = 16 * 1024 * 1024
WORTH_RETRYING = (ErrorCode.UNAVAILABLE, ErrorCode.RATE_LIMITED)

Received: TypeAlias = Snapshot | Update | Controls | Presence | Done | Error
_FRAMES: dict[str, type[Received]] = {model.__name__.lower(): model for model in get_args(Received)}  # By `type`.
_LOG = logging.getLogger(__name__)
_LOG.addHandler(logging.NullHandler())  # Otherwise the library prints a traceback for each missed ping.


@dataclass(frozen=True, slots=True)
class Offline:
    """The connection is down, for the `reason` given in a sentence. A Snapshot follows when it is back."""

    reason: str
    retry_in: float


Frame: TypeAlias = Received | Offline


class _Reconnect(Exception):
    """The socket works, but only a new snapshot can tell how the game stands."""


class Connection:
    """Follows a game: as the seat that `token` belongs to, or without one as a spectator."""

    def __init__(
        self, link: Link, token: str | None = None, *, controls: bool = False, patience: float = PATIENCE
    ) -> None:
        self._link = link
        self._hello = Hello(token=token, controls=controls)
        self._patience = patience
        self._outbox: asyncio.Queue[Action] = asyncio.Queue()
        self._unanswered: dict[str | None, Action] = {}  # Written already: by key, or for a choice by its menu's id.
        self._retry_in = FIRST_RETRY

    def send(self, action: Action) -> None:
        """Sends now, or once reconnected. A choice, or an action with a key, is sent again until it is answered."""
        self._outbox.put_nowait(action)

    async def frames(self) -> AsyncGenerator[Frame, None]:
        """Yields what the server sends, for ever, with an Offline for each failed attempt to reach it.

        Raises a Refusal if the game or the seat no longer exists.
        """
        while True:
            try:
                async with self._connect() as socket, aclosing(self._exchange(socket)) as frames:
                    async for frame in frames:
                        yield frame
            except (OSError, EOFError, WebSocketException, _Reconnect) as error:
                wait = self._retry_in * random.uniform(0.7, 1)  # So that a server's clients don't all return at once.
                self._retry_in = min(2 * self._retry_in, LONGEST_RETRY)
                yield Offline(_reason(error), wait)
                await asyncio.sleep(wait)

    def _connect(self) -> connect:
        server = self._link.server
        return connect(
            f"ws{server.removeprefix('http')}/api/v1/games/{self._link.code}/ws",
            ssl=tls_context() if server.startswith("https") else None,
            proxy=proxy_for(server),
            compression=None,
            open_timeout=self._patience,
            ping_interval=self._patience,
            ping_timeout=self._patience,
            close_timeout=1,
            max_size=MAX_FRAME_BYTES,
            logger=_LOG,
        )

    async def _exchange(self, socket: ClientConnection) -> AsyncGenerator[Frame, None]:
        snapshot = await self._greet(socket)
        self._resend_after(snapshot)
        if self._outbox.empty():
            self._retry_in = FIRST_RETRY
        writer = asyncio.create_task(self._write(socket))
        try:
            yield snapshot
            seq = snapshot.seq
            while True:
                frame = await _receive(socket)
                if isinstance(frame, Update):
                    if frame.seq != seq + 1:
                        raise _Reconnect(tr("An update went missing."))
                    seq = frame.seq
                self._note(frame)
                yield frame
        finally:
            writer.cancel()

    async def _greet(self, socket: ClientConnection) -> Snapshot:
        await socket.send(self._hello.model_dump_json(exclude_none=True))
        async with asyncio.timeout(self._patience):
            while not isinstance(frame := await _receive(socket), Snapshot):
                if isinstance(frame, Error):
                    raise _retry(frame) if frame.code in WORTH_RETRYING else Refusal.received(frame)
        return frame

    def _resend_after(self, snapshot: Snapshot) -> None:
        """Queues whatever was never answered, ahead of what has yet to be sent, and drops choices that are stale."""
        # A server without controls ignores keys, so it would repeat a chat line.
        again = [each for each in self._unanswered.values() if isinstance(each, Choose) or snapshot.features]
        unsent = [self._outbox.get_nowait() for _ in range(self._outbox.qsize())]
        self._unanswered.clear()
        for action in (*again, *unsent):
            if not _is_stale(action, snapshot):
                self.send(action)

    def _note(self, frame: Received) -> None:
        match frame:
            case Update():
                self._retry_in = FIRST_RETRY
                self._unanswered = {name: each for name, each in self._unanswered.items() if not _is_stale(each, frame)}
            case Error(code=ErrorCode.BAD_TOKEN | ErrorCode.UNKNOWN_GAME):
                raise Refusal.received(frame)
            case Error(code=ErrorCode.UNAVAILABLE) if self._unanswered:
                raise _retry(frame)
            case Error(code=ErrorCode.RATE_LIMITED, key=None) if self._unanswered:
                raise _retry(frame)
            case Error():
                self._unanswered.pop(frame.key or frame.menu, None)
            case Done():
                self._unanswered.pop(frame.key, None)

    async def _write(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):  # The reader meets the same error, and reconnects.
            while True:
                action = await self._outbox.get()
                if name := action.menu if isinstance(action, Choose) else key_of(action):
                    self._unanswered[name] = action
                await socket.send(action.model_dump_json(exclude_none=True))


def _is_stale(action: Action, frame: Snapshot | Update) -> bool:
    return isinstance(action, Choose) and (frame.state.menu is None or frame.state.menu.id != action.menu)


async def _receive(socket: ClientConnection) -> Received:
    """The next frame of a type that this client knows."""
    while True:
        text = await socket.recv()
        try:
            data = json.loads(text)
            if model := _FRAMES.get(data["type"]):
                return read(model, data)
        except (*UNREADABLE, KeyError, TypeError):
            raise ClientError(tr("The server sent something that this version of minipoly cannot read.")) from None


def _retry(error: Error) -> _Reconnect:
    return _Reconnect(render(error.message, error.message_i18n))


def _reason(error: Exception) -> str:
    match error:
        case _Reconnect():
            return str(error)
        case ConnectionClosed() if error.rcvd and error.rcvd.code in (CloseCode.GOING_AWAY, CloseCode.SERVICE_RESTART):
            return tr("The server is offline.")
        case ConnectionClosed() | ConnectionResetError() | TimeoutError():
            return tr("The connection was lost.")
        case ProxyError():
            return tr("The proxy that this computer is set to use did not connect to the host.")
        case InvalidStatus() if error.response.status_code < 500:
            return tr("The server refused the connection (HTTP {status}).", status=error.response.status_code)
    return tr("The server is offline.")
