"""The WebSocket endpoint: a hello, then actions in and updates out."""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import ExitStack

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from minipoly_server import metrics
from minipoly_server.api.bodies import check_nesting, check_size
from minipoly_server.api.limits import Allowance, too_many
from minipoly_server.api.links import game_url
from minipoly_server.api.listener import SocketListener
from minipoly_server.api.protocols import LINE, Line
from minipoly_server.api.routes import PREFIX
from minipoly_server.api.services import Services, address_of
from minipoly_server.rooms.audience import Audience
from minipoly_server.rooms.room import Room
from minipoly_shared.actions import Choose, ClientFrame, Hello, Hurry
from minipoly_shared.codes import normal_code
from minipoly_shared.errors import ErrorCode, Refusal, invalid
from minipoly_shared.messages import Pong

SOCKET_PATH = f"{PREFIX}/games/{{code}}/ws"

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
        self._address = address_of(connection)
        self._allowance = Allowance(services.gate.limits.messages)
        self._line: Line = connection.scope["extensions"][LINE]["line"]
        self._listener = SocketListener(self._line, code)

    async def run(self, receive: Receive) -> None:
        try:
            with metrics.CONNECTIONS.track_inprogress(), ExitStack() as leaving:
                leaving.enter_context(self._services.gate.connection(self._address))
                room = await self._enter(await self._hello(receive), leaving)
                while True:
                    await self._answer(room, self._within_limits(await receive()))
        except Refusal as refusal:
            self._listener.dismiss(refusal)
        except _Disconnected:
            pass

    async def _hello(self, receive: Receive) -> Hello:
        seconds = self._services.gate.limits.hello_seconds
        try:
            async with asyncio.timeout(seconds):
                frame = _parse(self._within_limits(await receive()))
        except TimeoutError:
            raise Refusal(ErrorCode.INVALID_REQUEST, f"No hello came within {seconds:g} s.") from None
        if frame.type != "hello":
            raise Refusal(ErrorCode.INVALID_REQUEST, f"The first frame must be hello, not {frame.type}.")
        return frame

    async def _enter(self, hello: Hello, leaving: ExitStack) -> Room:
        listener = self._listener
        listener.token = hello.token
        room = await self._services.enter(leaving, self._address, self._code, hello.token)
        await room.admit(listener, self._url, self._make_space)
        leaving.callback(room.audience.remove, listener)
        return room

    def _make_space(self, audience: Audience, seat: int | None) -> None:
        limits = self._services.gate.limits
        if seat is None and audience.spectators >= limits.spectators_per_game:
            raise too_many("spectators in this game")
        if seat is not None and len(twins := audience.in_seat(seat)) >= limits.connections_per_seat:
            audience.dismiss(twins[0], too_many("connections to this seat"))  # The oldest is likeliest to be dead.

    def _within_limits(self, message: Message) -> bytes | None:
        """A text frame, or None for a binary one. A Refusal from here ends the connection."""
        if message["type"] != "websocket.receive" or self._line.close_sent:
            raise _Disconnected
        self._allowance.spend("messages on this connection")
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
                raise Refusal(ErrorCode.NOT_NOW, "This connection has already said hello.")
            elif token is None:
                raise Refusal(ErrorCode.NOT_A_PLAYER, "Spectators can only watch; join the game to act.")
            else:
                await self._services.act(room, self._address, token, frame, charged=self._allowance)
        except Refusal as refusal:
            self._listener.refuse(refusal, frame.menu if isinstance(frame, Choose | Hurry) else None)


def _parse(document: bytes | None) -> ClientFrame:
    if document is None:
        raise Refusal(ErrorCode.INVALID_REQUEST, "Frames must be JSON text, not binary.")
    check_nesting(document)
    try:
        return _read_frame(document)
    except ValidationError as error:
        raise invalid(error.errors()) from None
