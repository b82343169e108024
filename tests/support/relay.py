"""A TCP relay on loopback that stands for a bad network, or for a proxy that serves a sub-path."""

import re
import socket
import threading
from contextlib import suppress

_REQUEST_LINE = re.compile(rb"(GET|POST|HEAD) (/\S*) HTTP/1\.1\r\n")
_NOT_FOUND = b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"


class Relay:
    """Passes bytes to the port `target`, which may be set later.

    While `to_server` or `to_client` is false, bytes going that way are dropped and `swallowed` is set.
    Requests outside `prefix` get a 404. With `strip`, the prefix is removed from the others.
    """

    def __init__(self, target=None, prefix="", strip=False):
        self.target, self._prefix, self._strip = target, prefix.encode(), strip
        self.to_server = self.to_client = self.accepting = True
        self.swallowed = threading.Event()
        self.sent = b""
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets, self._websockets, self._silenced = [], set(), set()
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _close(self._listener)
        self.cut()

    def silence(self):
        """The WebSockets that are open stay open, and carry nothing more. New ones work."""
        self._silenced |= self._websockets

    def cut(self):
        """Breaks every open connection. New ones work, if the relay is `accepting`."""
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            _close(each)
        self.to_server = self.to_client = True

    def _accept(self):
        with suppress(OSError):
            while True:
                self._connect(self._listener.accept()[0])

    def _connect(self, client):
        server = socket.socket()
        if not self.accepting or server.connect_ex(("127.0.0.1", self.target)):
            _close(client)
            _close(server)
            return
        self._sockets += [client, server]
        for route in ((client, server, "to_server"), (server, client, "to_client")):
            threading.Thread(target=self._pump, args=route, daemon=True).start()

    def _pump(self, source, sink, way):
        def is_open():
            return getattr(self, way) and source not in self._silenced

        with suppress(OSError):
            while data := source.recv(65536):
                if not is_open():
                    self.swallowed.set()
                    continue
                if way == "to_server":
                    data = self._routed(data, source, sink)
                    self.sent += data
                sink.sendall(data)
        if is_open():
            _close(sink)

    def _routed(self, data, client, server):
        if not (request := _REQUEST_LINE.match(data)):
            return data
        if not request[2].startswith(self._prefix):
            client.sendall(_NOT_FOUND)
            return b""
        if request[2].endswith(b"/ws"):
            self._websockets |= {client, server}
        return data.replace(self._prefix, b"", 1) if self._strip else data


def _close(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
