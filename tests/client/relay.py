"""A TCP relay on loopback that a test can cut or silence."""

import socket
import threading
from contextlib import suppress


class Relay:
    """Passes bytes to `port`. While `to_server` or `to_client` is false, those going that way vanish."""

    def __init__(self, port):
        self.to_server = self.to_client = self.accepting = True
        self.swallowed = threading.Event()
        self.sent = b""
        self._target = ("127.0.0.1", port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._sockets.append(self._listener)
        self.cut()

    def cut(self):
        """Breaks the connections that there are. New ones work, if it is `accepting`."""
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            _close(each)
        self.to_server = self.to_client = True

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if not self.accepting:
                    _close(client)
                    continue
                server = socket.create_connection(self._target)
                self._sockets += [client, server]
                for route in ((client, server, "to_server"), (server, client, "to_client")):
                    threading.Thread(target=self._pump, args=route, daemon=True).start()

    def _pump(self, source, sink, way):
        with suppress(OSError):
            while data := source.recv(65536):
                if not getattr(self, way):
                    self.swallowed.set()
                    continue
                if way == "to_server":
                    self.sent += data
                sink.sendall(data)
        if getattr(self, way):
            _close(sink)


def _close(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
