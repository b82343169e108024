"""Our WebSocket protocol under a bare application, for what no client can see."""

import asyncio
import socket

import pytest
import uvicorn

from minipoly_server import metrics
from minipoly_server.api import protocols
from minipoly_server.api.protocols import MOST_UNSENT_BYTES, SOCKET_EXTENSION, http_protocol
from minipoly_server.costs.ledger import Ledger
from minipoly_server.costs.limits import Limits
from tests.support.waiting import until

GET = b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"
UPGRADE = (
    b"GET / HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class Application:
    """Answers a GET with a large page, and accepts a WebSocket."""

    def __init__(self):
        self.sockets, self.pages = [], []

    async def __call__(self, scope, receive, send):
        if scope["type"] == "http":
            await send({"type": "http.response.start", "status": 200})
            await send({"type": "http.response.body", "body": bytes(MOST_UNSENT_BYTES // 16)})
            self.pages.append(scope["path"])
            return
        await receive()
        await send({"type": "websocket.accept"})
        self.sockets.append(scope["extensions"][SOCKET_EXTENSION]["socket"])
        await receive()

    async def ask(self, request, answers):
        """Sends bytes, and waits for the list of answers to grow."""
        before = len(answers)
        await asyncio.to_thread(self.peer.sendall, request)

        async def answered():
            return len(answers) > before

        await until(answered)
        return answers[-1]


@pytest.fixture
async def app():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        app = Application()
        http = http_protocol(Ledger(Limits()))
        server = uvicorn.Server(uvicorn.Config(app, http=http, lifespan="off", log_config=None))
        serving = asyncio.create_task(server.serve([listener]))
        with socket.socket() as app.peer:
            app.peer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            app.peer.connect(listener.getsockname())
            yield app
        server.should_exit = True
        await serving


async def test_a_peer_who_does_not_read_a_socket_falls_behind(app):
    websocket = await app.ask(UPGRADE, app.sockets)
    assert not websocket.has_fallen_behind
    websocket.write_text(b"x" * 2 * MOST_UNSENT_BYTES)
    assert websocket.has_fallen_behind


async def test_a_peer_who_does_not_read_an_answer_gets_no_other_and_is_dropped(app, monkeypatch):
    monkeypatch.setattr(protocols, "READING_SECONDS", 0.1)
    dropped = metrics.DROPPED_READERS._value.get()
    await app.ask(GET * 2 + UPGRADE, app.pages)

    async def was_dropped():
        return metrics.DROPPED_READERS._value.get() > dropped

    await until(was_dropped)
    assert (app.pages, app.sockets) == (["/"], [])


async def test_a_peer_who_reads_late_gets_every_answer(app):
    await app.ask(GET * 2 + b"GET / HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n", app.pages)
    with app.peer.makefile("rb") as answers:
        assert (await asyncio.to_thread(answers.read)).count(bytes(MOST_UNSENT_BYTES // 16)) == 3
