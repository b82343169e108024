"""One connection's queue of frames, so that a room never waits for a socket."""

import asyncio
from collections.abc import Callable

from pydantic import TypeAdapter
from starlette.types import Send

from minipoly_server import metrics
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.messages import Error

MOST_QUEUED = 256  # Frames, beyond what the operating system buffers.

ERROR = TypeAdapter(Error)
_POLICY_VIOLATION, _TOO_BIG, _TRY_AGAIN_LATER = 1008, 1009, 1013
_CLOSE_CODES: dict[str, int] = {
    ErrorCode.TOO_LARGE: _TOO_BIG,
    ErrorCode.RATE_LIMITED: _TRY_AGAIN_LATER,
    ErrorCode.UNAVAILABLE: _TRY_AGAIN_LATER,
}


class Outbox:
    """A room's Listener. `on_closing` is called once it takes no more frames."""

    __slots__ = ("_close_code", "_frames", "_on_closing", "_wake_up", "fell_behind", "seat", "token")

    def __init__(self, on_closing: Callable[[], None]) -> None:
        self.seat: int | None = None
        self.token: str | None = None
        self.fell_behind = False
        self._on_closing = on_closing
        self._frames: list[str] = []
        self._close_code: int | None = None
        self._wake_up: asyncio.Future[None] | None = None

    @property
    def closing(self) -> bool:
        return self._close_code is not None

    def send(self, frame: str) -> None:
        if self._close_code:
            return
        if len(self._frames) >= MOST_QUEUED:
            metrics.DROPPED_READERS.inc()
            self.fell_behind = True
            self._frames.clear()
            self.dismiss(Refusal(ErrorCode.UNAVAILABLE, "This connection fell too far behind; connect again."))
            return
        self._frames.append(frame)
        if self._wake_up:
            wake_up, self._wake_up = self._wake_up, None
            if not wake_up.cancelled():
                wake_up.set_result(None)

    def refuse(self, why: Refusal, menu: str | None = None) -> None:
        metrics.REFUSALS.labels(why.code).inc()
        self.send(ERROR.dump_json(Error(code=why.code, message=why.message, menu=menu)).decode())

    def dismiss(self, why: Refusal) -> None:
        if not self._close_code:
            self.refuse(why)
            self._close_code = _CLOSE_CODES.get(why.code, _POLICY_VIOLATION)
            self._on_closing()

    async def deliver(self, send: Send) -> None:
        """Writes frames as they come, until the connection is dismissed or lost."""
        loop = asyncio.get_running_loop()
        try:
            while True:
                while self._frames:
                    await send({"type": "websocket.send", "text": self._frames.pop(0)})
                if self._close_code:
                    await send({"type": "websocket.close", "code": self._close_code})
                    return
                self._wake_up = loop.create_future()
                await self._wake_up
        except (OSError, RuntimeError):
            return  # The connection has ended, as the reading side will find.
