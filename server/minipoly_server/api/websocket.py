"""The WebSocket endpoint: a hello, then actions in and updates out."""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from minipoly_server import metrics
from minipoly_server.api.bodies import check_shape, check_size
from minipoly_server.api.links import game_url
from minipoly_server.api.listener import SocketListener
from minipoly_server.api.protocols import SOCKET_EXTENSION, Socket
from minipoly_server.api.routes import PREFIX
from minipoly_server.api.services import Services
from minipoly_server.costs.account import current_account
from minipoly_server.costs.allowance import Allowance, too_many
from minipoly_server.rooms.audience import Audience
from minipoly_server.rooms.room import Room
from minipoly_shared.actions import MAX_KEY, Choose, ClientFrame, Hurry, key_of
from minipoly_shared.codes import normal_code
from minipoly_shared.errors import ErrorCode, Refusal, invalid
from minipoly_shared.i18n import msg
from minipoly_shared.messages import Done, Pong

SOCKET_PATH = f"{PREFIX}/games/{{code}}/ws"

_MESSAGES = msg("messages on this connection")
_PATH = re.compile(SOCKET_PATH.format(code="([^/]+)") + "$")  # After any prefix that a proxy has left on.
_read_frame: Callable[[bytes], ClientFrame] = TypeAdapter(ClientFrame).validator.validate_json


def with_sockets(app: ASGIApp, services: Services) -> ASGIApp:
    """Serves the sockets in front of FastAPI, since every frame would pass through each of its layers."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and (path := _PATH.search(scope["path"])):
            await receive()
            await send({"type": "websocket.accept"})
            await _Session(services, HTTPConnection({**scope, "app": app}), normal_code(path[1])).run(receive)
        else:
            await app(scope, receive, send)

    return serve


class _Disconnected(Exception):
    pass


class _Session:
    def __init__(self, services: Services, connection: HTTPConnection, code: str) -> None:
        self._services = services
        self._code = code
        self._url = game_url(connection, code)
        self._account = current_account()
        self._allowance = Allowance(self._account.limits.messages)
        self._socket: Socket = connection.scope["extensions"].pop(SOCKET_EXTENSION)["socket"]  # Or it is a cycle.
        self._listener = SocketListener(self._socket, code)

    async def run(self, receive: Receive) -> None:
        account = self._account
        try:
            with metrics.CONNECTIONS.track_inprogress(), ExitStack() as stack:
                stack.enter_context(self._services.ledger.socket(account))
                hello = await self._first_frame(receive)
                account.check_welcome()  # Only now, since a client that cannot send its hello never reads the reason.
                room = await account.run(self._connect, hello, stack)
                while True:
                    await account.run(self._answer, room, self._checked_frame(await receive()))
        except Refusal as refusal:
            self._listener.close(refusal)
        except _Disconnected:
            pass

    async def _first_frame(self, receive: Receive) -> bytes | None:
        seconds = self._account.limits.hello_seconds
        try:
            async with asyncio.timeout(seconds):
                return self._checked_frame(await receive())
        except TimeoutError:
            reason = msg("No hello came within {seconds} s.", seconds=format(seconds, "g"))
            raise Refusal(ErrorCode.INVALID_REQUEST, reason) from None

    async def _connect(self, document: bytes | None, stack: ExitStack) -> Room:
        hello = _parse(document)
        if hello.type != "hello":
            raise Refusal(ErrorCode.INVALID_REQUEST, msg("The first frame must be hello, not {type}.", type=hello.type))
        listener = self._listener
        listener.token, listener.wants_controls = hello.token, hello.controls
        room = await self._services.acquire(stack, self._code, hello.token)
        await room.connect(listener, self._url, self._make_space)
        stack.callback(room.disconnect, listener)
        return room

    def _make_space(self, audience: Audience, seat: int | None) -> None:
        limits = self._account.limits
        if seat is None and audience.spectators >= limits.spectators_per_game:
            raise too_many(msg("spectators in this game"))
        if seat is not None and len(same_seat := audience.in_seat(seat)) >= limits.sockets_per_seat:
            # The oldest connection makes way, since it is the likeliest to be dead.
            audience.close(same_seat[0], too_many(msg("connections to this seat")))

    def _checked_frame(self, message: Message) -> bytes | None:
        """Charges for a frame, and returns its text: None if it is binary. A Refusal ends the connection."""
        if message["type"] != "websocket.receive" or self._socket.close_sent:
            raise _Disconnected
        self._allowance.spend(_MESSAGES)
        text: str | None = message.get("text")
        document = None if text is None else text.encode()
        check_size(len(message["bytes"] if document is None else document))
        return document

    async def _answer(self, room: Room, document: bytes | None) -> None:
        frame, token = None, self._listener.token
        try:
            frame = _parse(document)
            if frame.type == "ping":
                self._listener.send(to_json(Pong(now=time.time())))
            elif frame.type == "hello":
                raise Refusal(ErrorCode.NOT_NOW, msg("This connection has already said hello."))
            else:
                seq = await self._services.act(room, token, frame, charged=self._allowance)
                if key := key_of(frame):
                    self._listener.send(to_json(Done(key=key, seq=seq)))
        except Refusal as refusal:
            menu = frame.menu if isinstance(frame, Choose | Hurry) else None
            self._listener.refuse(refusal, menu, key_of(frame) if frame else _key_in(document))


def _parse(document: bytes | None) -> ClientFrame:
    if document is None:
        raise Refusal(ErrorCode.INVALID_REQUEST, msg("Frames must be JSON text, not binary."))
    check_shape(document)
    try:
        return _read_frame(document)
    except ValidationError as error:
        # pydantic begins each location with the frame's type, which is not a field.
        raise invalid({**problem, "loc": problem["loc"][1:]} for problem in error.errors()) from None


def _key_in(document: bytes | None) -> str | None:
    """The key of a frame that is not valid, so that its sender can tell which action was refused."""
    with suppress(ValueError):
        match from_json(document or b""):
            case {"key": str(key)} if len(key) <= MAX_KEY:
                return key
    return None
