"""The sending side of one WebSocket, which never keeps a room waiting."""

import logging
from dataclasses import asdict

from pydantic import TypeAdapter

from minipoly_server import metrics
from minipoly_server.api.protocols import Socket
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import msg
from minipoly_shared.messages import Error

ERROR = TypeAdapter(Error)
_POLICY_VIOLATION, _TOO_BIG, _TRY_AGAIN_LATER = 1008, 1009, 1013
_CLOSE_CODES: dict[str, int] = {
    ErrorCode.TOO_LARGE: _TOO_BIG,
    ErrorCode.RATE_LIMITED: _TRY_AGAIN_LATER,
    ErrorCode.UNAVAILABLE: _TRY_AGAIN_LATER,
}

log = logging.getLogger(__name__)


class SocketListener:
    __slots__ = ("_code", "_socket", "seat", "token", "wants_controls")

    def __init__(self, socket: Socket, code: str) -> None:
        self.seat: int | None = None
        self.token: str | None = None
        self.wants_controls = False
        self._socket = socket
        self._code = code

    def send(self, frame: bytes) -> None:
        if not self._socket.has_fallen_behind:
            self._socket.write_text(frame)
        elif self._socket.is_open:
            metrics.DROPPED_READERS.inc()
            log.info("game %s: dropped a reader that fell behind", self._code)
            self.close(Refusal(ErrorCode.UNAVAILABLE, msg("This connection fell too far behind; connect again.")))

    def refuse(self, why: Refusal, menu: str | None = None, key: str | None = None) -> None:
        self.send(_error(why, menu, key))

    def close(self, why: Refusal) -> None:
        self._socket.write_text(_error(why))
        self._socket.close(_CLOSE_CODES.get(why.code, _POLICY_VIOLATION))


def _error(why: Refusal, menu: str | None = None, key: str | None = None) -> bytes:
    metrics.REFUSALS.labels(why.code).inc()
    return ERROR.dump_json(Error(**asdict(why.problem()), menu=menu, key=key))
