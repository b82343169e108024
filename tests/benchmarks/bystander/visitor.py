"""Another address on loopback, which talks to the server in bare bytes so that it is cheap to run."""

import asyncio
import json
import socket
from collections import Counter
from contextlib import suppress

from tests.support.servers import framed

ADDRESS = "127.0.0.2"
UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
)
DROPPED = (OSError, asyncio.IncompleteReadError)


def request(path, body=None, headers="", host="localhost"):
    content = b"" if body is None else json.dumps(body, ensure_ascii=False).encode()
    method = "GET" if body is None else "POST"
    head = f"{method} {path} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {len(content)}\r\n{headers}\r\n"
    return head.encode() + content


class Visitor:
    def __init__(self, port):
        self.port = port
        self.outcomes = Counter()  # Shows that the load reached the server, and how it was answered.

    async def connect(self, *, reads=True):
        line = socket.socket()
        line.setblocking(False)
        line.bind((ADDRESS, 0))
        if not reads:  # Small segments keep the system from buffering a whole answer, as it would on loopback.
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        await asyncio.get_running_loop().sock_connect(line, ("127.0.0.1", self.port))
        reader, writer = await asyncio.open_connection(sock=line)
        if not reads:
            writer.transport.pause_reading()
        return reader, writer

    async def on_each(self, count, converse, *, reads=True):
        """Keeps `count` connections busy for ever, opening another whenever one ends."""

        async def again_and_again(number):
            while True:
                with suppress(*DROPPED):
                    reader, writer = await self.connect(reads=reads)
                    self.outcomes["connections"] += 1
                    try:
                        await converse(reader, writer, number)
                    finally:
                        writer.transport.abort()
                await asyncio.sleep(0)

        await asyncio.gather(*map(again_and_again, range(count)))

    async def ask(self, count, requests):
        """Each connection sends one of `requests`, reads the answer, and at once sends the next."""

        async def converse(reader, writer, _):
            for each in requests:
                writer.write(each)
                head = await reader.readuntil(b"\r\n\r\n")
                self.outcomes[head.split()[1].decode()] += 1
                if b"connection: close" in head.lower():
                    return
                await reader.readexactly(int(head.lower().partition(b"content-length:")[2].split()[0]))

        await self.on_each(count, converse)

    async def flood(self, count, seat_of, data):
        """Each socket says hello as `seat_of(number)`, a code and a token, and then sends `data` without a pause."""

        async def discard(reader):
            with suppress(*DROPPED):
                while received := await reader.read(1 << 20):
                    self.outcomes["kB received"] += len(received) / 1000

        async def converse(reader, writer, number):
            code, token = seat_of(number)
            writer.write(request(f"/api/v1/games/{code}/ws", headers=UPGRADE))
            await reader.readuntil(b"\r\n\r\n")
            writer.write(text_frame(type="hello", token=token))
            reading = asyncio.create_task(discard(reader))
            while not reading.done():
                writer.write(data)
                await writer.drain()
                await asyncio.sleep(0.02)

        await self.on_each(count, converse)


def text_frame(**frame):
    return framed(json.dumps(frame).encode())
