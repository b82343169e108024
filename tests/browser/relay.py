"""A proxy on loopback that serves a sub-path, and whose lines can be made to fail."""

import re
import socket
import socketserver
import threading
from contextlib import suppress

REQUEST_LINE = re.compile(rb"(GET|POST|HEAD) (/\S*) HTTP/1\.1\r\n")
NOT_FOUND = b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"


class Relay(socketserver.ThreadingTCPServer):
    """Passes what is under `prefix` to the port `target`, which may be set later."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, target=None, prefix="", strip=False):
        super().__init__(("127.0.0.1", 0), _Line)
        self.target, self.prefix, self.strip = target, prefix.encode(), strip
        self.port = self.server_address[1]
        self.websockets = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def silence(self):
        """The WebSockets that are open stay open, and carry nothing more."""
        for line in self.websockets:
            line.silent = True

    def cut(self):
        for line in self.websockets:
            with suppress(OSError):
                line.request.shutdown(socket.SHUT_RDWR)


class _Line(socketserver.BaseRequestHandler):
    silent = False

    def handle(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.target)) as upstream:
            threading.Thread(target=self._pass_replies, args=(upstream,), daemon=True).start()
            while data := self.request.recv(65536):
                if not self.silent:
                    upstream.sendall(self._routed(data))
            upstream.shutdown(socket.SHUT_RDWR)

    def _pass_replies(self, upstream):
        with suppress(OSError):
            while data := upstream.recv(65536):
                if not self.silent:
                    self.request.sendall(data)
            self.request.shutdown(socket.SHUT_RDWR)

    def _routed(self, data):
        relay = self.server
        if not (request := REQUEST_LINE.match(data)):
            return data
        if not request[2].startswith(relay.prefix):
            self.request.sendall(NOT_FOUND)
            return b""
        if request[2].endswith(b"/ws"):
            relay.websockets.append(self)
        return data.replace(relay.prefix, b"", 1) if relay.strip else data
