"""The WebSocket endpoint: a hello, then actions in and updates out."""

import asyncio
import logging
import time
from contextlib import ExitStack, suppress

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from minipoly_server import metrics
from minipoly_server.api.bodies import check_nesting, check_size
from minipoly_server.api.limits import Allowance, too_many
from minipoly_server.api.links import game_url
from minipoly_server.api.outbox import Outbox
from minipoly_server.api.services import address_of, services_of
from minipoly_server.rooms.room import Room
from minipoly_shared.actions import Choose, ClientFrame, Hello, Hurry, Ping, Rematch
from minipoly_shared.codes import normal_code
from minipoly_shared.errors import ErrorCode, Refusal, invalid
from minipoly_shared.messages import Pong

CLOSING_SECONDS = 2  # How long a reader gets to take its last frames.

CLIENT_FRAME: TypeAdapter[ClientFrame] = TypeAdapter(ClientFrame)

log = logging.getLogger(__name__)


class _Disconnected(Exception):
    pass


class GameSocket:
    """A plain ASGI application, since a framework's wrappers would be paid for on every frame."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        await send({"type": "websocket.accept"})
        with metrics.CONNECTIONS.track_inprogress(), suppress(_Disconnected, TimeoutError):
            async with asyncio.timeout(None) as deadline:
                await _Session(scope, receive, deadline).run(send)


class _Session:
    def __init__(self, scope: Scope, receive: Receive, deadline: asyncio.Timeout) -> None:
        self._scope = scope
        self._receive = receive
        self._deadline = deadline
        self._code = normal_code(scope["path_params"]["code"])
        self._services = services_of(HTTPConnection(scope))
        self._address = address_of(HTTPConnection(scope))
        self._allowance = Allowance(self._services.gate.limits.messages)
        self._outbox = Outbox(on_closing=self._end_soon)

    async def run(self, send: Send) -> None:
        delivery = asyncio.create_task(self._outbox.deliver(send))
        try:
            try:
                with ExitStack() as leaving:
                    room = await self._enter(leaving)
                    while True:
                        await self._answer(room, await self._next_frame())
            except Refusal as refusal:
                self._outbox.dismiss(refusal)
                await delivery
        finally:
            delivery.cancel()

    def _end_soon(self) -> None:
        if self._outbox.fell_behind:
            log.info("game %s: dropped a reader that fell behind", self._code)
        self._deadline.reschedule(asyncio.get_running_loop().time() + CLOSING_SECONDS)

    async def _enter(self, leaving: ExitStack) -> Room:
        gate, outbox = self._services.gate, self._outbox
        leaving.enter_context(gate.connection(self._address))
        outbox.token = (await self._hello()).token
        with gate.code_lookup(self._address, with_token=outbox.token is not None):
            room = leaving.enter_context(self._services.lobby.visit(self._code))
            if outbox.token is None and room.audience.spectators >= gate.limits.spectators_per_game:
                raise too_many("spectators in this game")
            await room.admit(outbox, game_url(HTTPConnection(self._scope), self._code))
        leaving.callback(room.audience.remove, outbox)
        if (
            outbox.seat is not None
            and len(twins := room.audience.in_seat(outbox.seat)) > gate.limits.connections_per_seat
        ):
            room.audience.dismiss(twins[0], too_many("connections to this seat"))  # The oldest is likeliest dead.
        return room

    async def _hello(self) -> Hello:
        seconds = self._services.gate.limits.hello_seconds
        try:
            async with asyncio.timeout(seconds):
                frame = _parse(await self._next_frame())
        except TimeoutError:
            raise Refusal(ErrorCode.INVALID_REQUEST, f"No hello came within {seconds:g} s.") from None
        if not isinstance(frame, Hello):
            raise Refusal(ErrorCode.INVALID_REQUEST, f"The first frame must be hello, not {frame.type}.")
        return frame

    async def _next_frame(self) -> bytes | None:
        """A text frame, or None for a binary one. A Refusal from here is a broken limit, and ends the connection."""
        message = await self._receive()
        while self._outbox.closing and message["type"] == "websocket.receive":
            message = await self._receive()
        if message["type"] != "websocket.receive":
            raise _Disconnected
        self._allowance.spend("messages on this connection")
        text: str | None = message.get("text")
        document = None if text is None else text.encode()
        check_size(len(message["bytes"] if document is None else document))
        return document

    async def _answer(self, room: Room, document: bytes | None) -> None:
        frame = None
        try:
            frame = _parse(document)
            await self._handle(room, frame)
        except Refusal as refusal:
            self._outbox.refuse(refusal, frame.menu if isinstance(frame, Choose | Hurry) else None)

    async def _handle(self, room: Room, frame: ClientFrame) -> None:
        token = self._outbox.token
        if type(frame) is Choose and token is not None:
            await room.act(token, frame)
            self._allowance.refund()  # The game itself bounds these, and bots make them quickly.
        elif isinstance(frame, Ping):
            self._outbox.send(to_json(Pong(now=time.time())).decode())
        elif isinstance(frame, Hello):
            raise Refusal(ErrorCode.NOT_NOW, "This connection has already said hello.")
        elif token is None:
            raise Refusal(ErrorCode.NOT_A_PLAYER, "Spectators can only watch; join the game to act.")
        elif isinstance(frame, Rematch):
            with self._services.gate.new_game(self._address):
                await room.act(token, frame)
        else:
            await room.act(token, frame)


def _parse(document: bytes | None) -> ClientFrame:
    if document is None:
        raise Refusal(ErrorCode.INVALID_REQUEST, "Frames must be JSON text, not binary.")
    check_nesting(document)
    try:
        return CLIENT_FRAME.validate_json(document)
    except ValidationError as error:
        raise invalid(error.errors()) from None
