"""One TCP connection, from its accept to its close: it is counted, and read no faster than its address has paid for.

It stands between the transport and uvicorn's protocol, which is HTTP's and then perhaps a WebSocket's.
"""

import asyncio
from collections.abc import Callable
from typing import Protocol, cast

from minipoly_server import metrics
from minipoly_server.api.errors import reply
from minipoly_server.costs.account import Account, clocks
from minipoly_server.costs.ledger import Ledger
from minipoly_shared.errors import Refusal

# The event loop would otherwise read 256 kB at a time, which can hold 40,000 frames, and parse them without a break.
READ_BYTES = 2048
EXTENSION = "minipoly.connection"


class Parser(Protocol):
    """An asyncio protocol, which also says whether it has paused reading."""

    @property
    def read_paused(self) -> bool: ...

    def connection_made(self, transport: asyncio.Transport, /) -> None: ...
    def data_received(self, data: bytes, /) -> None: ...
    def pause_writing(self) -> None: ...
    def resume_writing(self) -> None: ...
    def connection_lost(self, error: Exception | None, /) -> None: ...


class MeteredConnection(asyncio.BufferedProtocol):
    """The application finds it in `scope["extensions"][EXTENSION]`."""

    __slots__ = (
        "_account",
        "_buffer",
        "_is_proxy",
        "_ledger",
        "_make_parser",
        "_turn",
        "_unread",
        "is_behind",
        "is_forwarded",
        "parser",
        "transport",
    )

    def __init__(
        self,
        ledger: Ledger,
        buffer: memoryview,
        make_parser: Callable[["MeteredConnection"], Parser],
        is_proxy: Callable[[str], bool],
    ) -> None:
        """All the connections of one event loop may share a `buffer`."""
        self._ledger, self._buffer, self._make_parser, self._is_proxy = ledger, buffer, make_parser, is_proxy
        self.parser: Parser | None = None  # None if the connection was refused.
        self.is_behind = False  # Whether the transport holds more than its high-water mark.
        self._account: Account | None = None
        self._unread = b""
        self._turn: asyncio.Task[None] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        began = clocks()
        self.transport = cast(asyncio.Transport, transport)
        host = (transport.get_extra_info("peername") or [""])[0]
        self.is_forwarded = self._is_proxy(host)
        account = self._account = None if self.is_forwarded else self._ledger.account(host)
        self._ledger.connections += 1
        try:
            self._ledger.check_connections(account)
        except Refusal as refusal:
            self._turn_away(refusal)
        else:
            if account:
                account.connections.add(self)
            self.parser = self._make_parser(self)
            self.parser.connection_made(self.transport)
        if account:
            account.charge_since(began)

    def connection_lost(self, error: Exception | None) -> None:
        self._ledger.connections -= 1
        if self._turn:
            self._turn.cancel()
        self.charge_to(None)
        parser, self.parser = self.parser, None
        if parser:
            parser.connection_lost(error)

    def charge_to(self, account: Account | None) -> None:
        """A proxy's connection serves one visitor after another."""
        if self._account:
            self._account.connections.discard(self)
            self._account.note_unsent(self, 0)
        self._account = account

    def drop(self) -> None:
        if self.is_behind and not self.transport.is_closing():
            metrics.DROPPED_READERS.inc()
        self.transport.abort()

    def _turn_away(self, refusal: Refusal) -> None:
        """Answers without waiting for the request, since a connection that stays open is what must be avoided."""
        body = bytes(reply(refusal).body)
        head = b"HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\nContent-Type: application/json\r\n"
        self.transport.write(b"%bContent-Length: %d\r\n\r\n%b" % (head, len(body), body))
        self.transport.close()

    # Reading.

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._unread += self._buffer[:nbytes]
        if self._turn is None and not (self._account and self._account.must_wait):
            self._parse()
            return
        self.transport.pause_reading()
        self._turn = self._turn or asyncio.create_task(self._parse_in_turn())

    async def _parse_in_turn(self) -> None:
        if self._account:
            await self._account.wait()
        self._turn = None
        if not self.transport.is_closing():
            self._parse()
        if self.parser and not self.parser.read_paused and not self.transport.is_closing():
            self.transport.resume_reading()

    def _parse(self) -> None:
        began = clocks()
        data, self._unread = self._unread, b""
        if self.parser:
            self.parser.data_received(data)
        if self._account:
            self._account.charge_since(began)

    # Writing.

    def note_unsent(self) -> None:
        """Call it after each write while the connection `is_behind`."""
        if self._account:
            self._account.note_unsent(self, self.transport.get_write_buffer_size() if self.is_behind else 0)

    def pause_writing(self) -> None:
        self.is_behind = True
        if self.parser:
            self.parser.pause_writing()
        self.note_unsent()

    def resume_writing(self) -> None:
        self.is_behind = False
        if self.parser:
            self.parser.resume_writing()
        self.note_unsent()
