"""What we add to uvicorn's connections: metering, timeouts for slow peers, and direct writes to a WebSocket.

This is the only module that knows uvicorn's insides, and the reason that pyproject.toml bounds its version.
"""

import asyncio
import math
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, cast

from uvicorn import Config
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request

from minipoly_server.api.connections import EXTENSION, READ_BYTES, MeteredConnection
from minipoly_server.costs.ledger import Ledger

REQUEST_SECONDS = 15
READING_SECONDS = 15  # A peer that reads none of an answer for this long is dropped.
CLOSING_SECONDS = 5
STOPPING_SECONDS = 0.5
MOST_UNSENT_BYTES = 1024 * 1024  # Beyond what the operating system buffers, and well above any snapshot.
UNCOUNTED_BYTES = 16 * 1024  # Unsent data up to this is not charged to the address.
SOCKET_EXTENSION = "minipoly.socket"


def http_protocol(ledger: Ledger) -> type[asyncio.Protocol]:
    """The value for uvicorn's `http`, which it calls for each new connection."""
    buffer = memoryview(bytearray(READ_BYTES))

    def connect(config: Config, **arguments: Any) -> MeteredConnection:
        def make_parser(connection: MeteredConnection) -> HttpProtocol:
            return HttpProtocol(connection, config=config, **arguments)

        return MeteredConnection(ledger, buffer, make_parser, _is_proxy(config))

    return cast(type[asyncio.Protocol], connect)


def _is_proxy(config: Config) -> Callable[[str], bool]:
    app = config.loaded_app
    return lambda host: isinstance(app, ProxyHeadersMiddleware) and host in app.trusted_hosts


class HttpProtocol(H11Protocol):
    """Closes a connection that does not send a request's headers in time, or read its answer."""

    _deadline: asyncio.TimerHandle
    _answer_is_unread = False

    def __init__(self, connection: MeteredConnection, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._connection = connection
        app = self.app

        async def with_connection(scope: Any, receive: Any, send: Any) -> None:
            await app({**scope, "extensions": {EXTENSION: {"connection": connection}}}, receive, send)

        self.app = with_connection

    @property
    def read_paused(self) -> bool:
        return self.flow.read_paused

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        transport.set_write_buffer_limits(UNCOUNTED_BYTES)
        with suppress(OSError):  # uvloop does this itself; asyncio, with a socket of ours, does not.
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._deadline = self.loop.call_later(REQUEST_SECONDS, self._drop_if_idle)

    def pause_writing(self) -> None:
        """uvicorn's would make a request wait for its peer, while it holds one of its address's turns."""

    def on_response_complete(self) -> None:
        if self._connection.parser is None:  # The peer has gone.
            return
        self._deadline.cancel()
        if self._connection.is_behind:  # No further request is read until the peer has caught up.
            self._connection.note_unsent()
            self._drop_unless_reading(math.inf)
            self.flow.pause_reading()
            self._answer_is_unread = True
        else:
            self._deadline = self.loop.call_later(REQUEST_SECONDS, self._drop_if_idle)
            super().on_response_complete()

    def resume_writing(self) -> None:
        if self._answer_is_unread:
            self._answer_is_unread = False
            self.loop.call_soon(self.on_response_complete)

    def handle_websocket_upgrade(self, event: Any) -> None:
        """As uvicorn's, except that the transport keeps its protocol, and only the parser behind that changes."""
        self._deadline.cancel()
        self.connections.discard(self)
        websocket = Socket(self._connection, config=self.config, server_state=self.server_state, app_state={})
        self._connection.parser = websocket
        websocket.connection_made(self.transport)
        headers = b"".join(b"%b: %b\r\n" % header for header in self.headers)
        websocket.data_received(b"%b %b HTTP/1.1\r\n%b\r\n" % (event.method, event.target, headers))

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def _drop_unless_reading(self, unsent_before: float) -> None:
        if (unsent := self.transport.get_write_buffer_size()) < unsent_before:
            self._deadline = self.loop.call_later(READING_SECONDS, self._drop_unless_reading, unsent)
        else:
            self._connection.drop()

    def _drop_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self._connection.drop()


class Socket(WebSocketsSansIOProtocol):
    """A WebSocket that the application takes from `scope["extensions"][SOCKET_EXTENSION]`, and writes to directly.

    ASGI's `send` may wait, so it would take a queue and a task for each connection, and frame an update anew
    for each. That costs twice as much as this, where the transport's own buffer is the queue.
    """

    def __init__(self, connection: MeteredConnection, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._connection = connection

    @property
    def is_open(self) -> bool:
        return not (self.close_sent or self.transport.is_closing())

    @property
    def has_fallen_behind(self) -> bool:
        return self._connection.is_behind and self.transport.get_write_buffer_size() > MOST_UNSENT_BYTES

    def write_text(self, utf8: bytes) -> None:
        if self.is_open:
            self.transport.write(_text_frame(utf8))
            if self._connection.is_behind:
                self._connection.note_unsent()

    def pause_writing(self) -> None:
        """Nothing waits for a socket."""

    def close(self, code: int) -> None:
        """Begins the closing handshake, and aborts the connection if the peer does not finish it."""
        if self.is_open:
            self.conn.send_close(code)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.close_timer = self.loop.call_later(CLOSING_SECONDS, self.transport.abort)
            self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
            if self.read_paused:
                self.read_paused = False
                self.transport.resume_reading()

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][SOCKET_EXTENSION] = {"socket": self}
            self.scope["extensions"][EXTENSION] = {"connection": self._connection}

    def start_keepalive(self) -> None:
        """Called once the handshake is answered. Its headers would take a tenth of an idle room's memory."""
        super().start_keepalive()
        self.request.headers.clear()
        self.response.headers.clear()

    def connection_lost(self, exc: Exception | None) -> None:
        """Also ends the cycles through the parser, so that the connection is freed without a garbage collection."""
        super().connection_lost(exc)
        self.conn.parser.close()
        self.conn.parser_exc = None

    def handle_ping(self) -> None:
        if self.has_fallen_behind:
            self.transport.abort()
        elif self.is_open:
            super().handle_ping()
            self._connection.note_unsent()

    def handle_cont(self, event: Frame) -> None:
        """Joins the fragments as they come, since a list of empty ones would grow without reaching the size limit."""
        self.frames = [b"".join(self.frames)]
        super().handle_cont(event)

    # Closing a transport waits for the peer to read what is left, which it may never do. So these also abort it.

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        self._abort_if_unread(CLOSING_SECONDS)

    def shutdown(self) -> None:
        if not self.transport.is_closing():
            super().shutdown()
        self._abort_if_unread(STOPPING_SECONDS)

    def _abort_if_unread(self, after_seconds: float) -> None:
        if not self.disconnected and self.transport.get_write_buffer_size():
            self.loop.call_later(after_seconds, self.transport.abort)


@lru_cache(maxsize=1)
def _text_frame(utf8: bytes) -> bytes:
    """Cached, so that an update is framed once for all its listeners, and slow readers share one copy."""
    return Frame(Opcode.TEXT, utf8).serialize(mask=False)
