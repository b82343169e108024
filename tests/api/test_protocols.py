"""Our WebSocket protocol under a bare application, for what no client can see."""

import asyncio
import socket

import pytest
import uvicorn

from minipoly_server.api.protocols import MOST_UNSENT_BYTES, SOCKET_EXTENSION, HttpProtocol, Socket
from tests.support.waiting import until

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
            await send({"type": "http.response.body", "body": bytes(MOST_UNSENT_BYTES // 2)})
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
        server = uvicorn.Server(uvicorn.Config(app, http=HttpProtocol, ws=Socket, lifespan="off", log_config=None))
        serving = asyncio.create_task(server.serve([listener]))
        with socket.socket() as app.peer:
            app.peer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            app.peer.connect(listener.getsockname())
            yield app
        server.should_exit = True
        await serving


@pytest.mark.parametrize("unread_page", [False, True])
async def test_a_peer_who_does_not_read_falls_behind_even_if_it_began_before_the_upgrade(app, unread_page):
    if unread_page:
        await app.ask(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n", app.pages)
        await asyncio.sleep(0.3)  # The operating system takes what it can.
    websocket = await app.ask(UPGRADE, app.sockets)
    assert unread_page or not websocket.has_fallen_behind
    websocket.write_text(b"x" * 2 * MOST_UNSENT_BYTES)
    assert websocket.has_fallen_behind
