"""What we add to uvicorn's connections: timeouts for silent peers, and direct writes to a WebSocket.

This is the only module that knows uvicorn's insides, and the reason that pyproject.toml bounds its version.
"""

import asyncio
import socket
from contextlib import suppress
from functools import lru_cache
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request

REQUEST_SECONDS = 15
CLOSING_SECONDS = 5
STOPPING_SECONDS = 0.5
MOST_UNSENT_BYTES = 1024 * 1024  # Beyond what the operating system buffers, and well above any snapshot.
SOCKET_EXTENSION = "minipoly.socket"


class HttpProtocol(H11Protocol):
    """Closes a connection that does not finish sending a request's headers in time."""

    _deadline: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        with suppress(OSError):  # uvloop does this itself; asyncio, with a socket of ours, does not.
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._deadline = self.loop.call_later(REQUEST_SECONDS, self._close_if_idle)

    def on_response_complete(self) -> None:
        self._deadline.cancel()
        self._deadline = self.loop.call_later(REQUEST_SECONDS, self._close_if_idle)
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: Any) -> None:
        self._deadline.cancel()
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def _close_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()


class Socket(WebSocketsSansIOProtocol):
    """A WebSocket that the application finds in `scope["extensions"][SOCKET_EXTENSION]`, and writes to directly.

    ASGI's `send` may wait, so it would take a queue and a task for each connection, and frame an update anew
    for each. That costs twice as much as this, where the transport's own buffer is the queue.
    """

    has_fallen_behind = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # If an HTTP response is still unsent, asyncio may have paused writing already, and will not say so again.
        self.has_fallen_behind = self.transport.get_write_buffer_size() > 0
        self.transport.set_write_buffer_limits(MOST_UNSENT_BYTES, MOST_UNSENT_BYTES)

    @property
    def is_open(self) -> bool:
        return not (self.close_sent or self.transport.is_closing())

    def write_text(self, utf8: bytes) -> None:
        if self.is_open:
            self.transport.write(_text_frame(utf8))

    def pause_writing(self) -> None:
        self.has_fallen_behind = True

    def resume_writing(self) -> None:
        self.has_fallen_behind = False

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

    def handle_ping(self) -> None:
        if self.has_fallen_behind:
            self.transport.abort()
        elif self.is_open:
            super().handle_ping()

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
