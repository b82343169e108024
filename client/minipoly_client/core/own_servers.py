"""The servers that run as this client's child processes, on this computer's own database.

This imports nothing slow, so that a server can be starting while the rest of the client loads.
"""

import asyncio
import errno
import json
import os
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from minipoly_client.core.tunnel import Tunnel
from minipoly_client.errors import ClientError, PortInUse
from minipoly_client.launch import Hosting
from minipoly_client.saved.files import data_folder
from minipoly_client.text import tr

STOP_SECONDS = 6
CHECK_SECONDS = 1


def own_database() -> Path:
    return data_folder() / "games.db"


def own_url(hosting: Hosting) -> str:
    """How this computer reaches a server that listens there."""
    host = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(hosting.host, hosting.host)
    return f"http://[{host}]:{hosting.port}" if ":" in host else f"http://{host}:{hosting.port}"


def is_taken(hosting: Hosting) -> bool:
    """Whether another program has the port, perhaps on loopback alone: macOS and Windows bind a wildcard beside it."""
    covered = {"0.0.0.0": ["127.0.0.1"], "::": ["127.0.0.1", "::1"]}.get(hosting.host, [])
    for host in (*covered, hosting.host):
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            socket.create_server((host, hosting.port), family=family).close()
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                return True
    return False


def _own_addresses(hosting: Hosting) -> list[str]:
    """Where a connection from this computer to that server comes from."""
    addresses = ["127.0.0.1", "::1"]
    with suppress(OSError, UnicodeError):  # The server reports a host that does not exist.
        addresses += [str(address[0]).partition("%")[0] for *_, address in socket.getaddrinfo(hosting.host, None)]
    return list(dict.fromkeys(addresses))


class ChildServer:
    """Serves guests as `hosting` says, or else this computer alone. It ends with the client, however that ends.

    Once `ready` has returned, `hosting` has the real port and `urls` the addresses that others can try.
    """

    def __init__(self, hosting: Hosting | None = None, *, tunnelled: bool = False) -> None:
        self.hosting = hosting or Hosting("127.0.0.1", 0)
        self.urls: list[str] = []
        self.owner_key = ""  # It opens the clubs of this computer's database.
        self._private, self._tunnelled = hosting is None, tunnelled
        self._tunnel_url: str | None = None
        self._process = self._spawn()
        self._tasks: list[asyncio.Task[None]] = []

    def watch(self) -> None:
        """From now on it is heard, and revived if it dies. Only this needs an event loop."""
        self._tasks = self._tasks or [asyncio.create_task(self._listening()), asyncio.create_task(self._revive())]

    async def ready(self) -> str:
        """Waits until it listens, and returns its URL. If it fails, raises a ClientError with its last line."""
        self.watch()
        await asyncio.shield(self._tasks[0])
        return own_url(self.hosting)

    def set_tunnel_url(self, url: str | None) -> None:
        """Tells it the address to put in its links and QR codes."""
        self._tunnel_url = url
        assert self._process.stdin
        with suppress(OSError):  # It has died, and is told again when it is revived.
            os.write(self._process.stdin.fileno(), f"{url or ''}\n".encode())

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        assert self._process.stdin
        self._process.stdin.close()
        if not self.urls:
            self._process.kill()  # It is still starting, so it has nothing to save.
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _spawn(self) -> subprocess.Popen[bytes]:
        flags = ["--host", self.hosting.host, "--port", str(self.hosting.port)]
        flags += ["--database", str(own_database())]
        environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
        if self._private:
            flags.append("--no-rate-limits")
            environment.pop("MINIPOLY_PUBLIC_URL", None)
        if self._tunnelled:
            # The tunnel connects from this computer, and adds each visitor's address to the end of X-Forwarded-For.
            flags += ["--trusted-proxies", ",".join(_own_addresses(self.hosting))]
        if self.hosting.public_url:
            flags += ["--public-url", self.hosting.public_url]
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "minipoly_server", "--child", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment,
            # Ctrl-C is for the client alone, which may go on serving its guests.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    async def _listening(self) -> None:
        process = self._process
        assert process.stdout
        assert process.stderr
        if line := await asyncio.to_thread(process.stdout.readline):
            news = json.loads(line)
            self.hosting = Hosting(self.hosting.host, news["port"], self.hosting.public_url)
            self.urls, self.owner_key = news["urls"], news["owner_key"]
        else:
            complaint = (await asyncio.to_thread(process.stderr.read)).decode(errors="replace").strip()
            sentence = complaint.splitlines()[-1] if complaint else tr("The game server stopped as it started.")
            raise PortInUse(sentence) if is_taken(self.hosting) else ClientError(sentence)

    async def _revive(self) -> None:
        """Starts it again, on the same port, if something kills it. The game's clients reconnect by themselves."""
        with suppress(ClientError):
            await self.ready()
            while True:
                await asyncio.sleep(CHECK_SECONDS)
                if self._process.poll() is not None:
                    self._process = self._spawn()
                    self.set_tunnel_url(self._tunnel_url)
                    with suppress(ClientError):
                        await self._listening()


class OwnServers:
    """Each is started when it is first needed. A method that serves raises a ClientError if that fails."""

    def __init__(self) -> None:
        self.host: ChildServer | None = None  # The server for guests, while this client runs one.
        self.tunnel: Tunnel | None = None  # If it is set, it is open whenever `host` runs.
        self._private: ChildServer | None = None
        self.urls: dict[str, Hosting | None] = {}  # Each server on our database, with its Hosting if it has guests.

    def guest_urls(self, url: str) -> list[str]:
        """The addresses that guests can try, if this client is serving them at that URL."""
        return list(dict.fromkeys(self.host.urls)) if self.host and url == own_url(self.host.hosting) else []

    def owner_key(self, url: str) -> str | None:
        """None unless this client started the server at that URL."""
        return next((it.owner_key for it in (self.host, self._private) if it and own_url(it.hosting) == url), None)

    def use_tunnel(self, program: str, on_change: Callable[[], None]) -> None:
        """From now on, guests are served through a tunnel too. `on_change` is called when it dies or is replaced."""

        def changed() -> None:
            assert self.host
            self.host.set_tunnel_url(tunnel.url)
            on_change()

        tunnel = self.tunnel = Tunnel(program, changed)

    def start_early(self) -> None:
        """Starts the private server before there is an event loop. Call `warm` once there is."""
        with suppress(ClientError):  # It is reported when the server is needed.
            self._private = self._private or ChildServer()

    def warm(self) -> None:
        """Starts the private server without waiting for it."""
        self.start_early()
        if self._private:
            self._private.watch()

    async def serve_privately(self) -> str:
        self._private = self._private or ChildServer()
        try:
            url = await self._private.ready()
        except ClientError:
            self._private.stop()
            self._private = None
            raise
        self.urls[url] = None
        return url

    async def serve_guests(self, hosting: Hosting) -> str:
        if self.host and replace(hosting, port=hosting.port or self.host.hosting.port) != self.host.hosting:
            self.stop_hosting()
        self.host = self.host or ChildServer(hosting, tunnelled=self.tunnel is not None)
        try:
            url = await self.host.ready()
            if self.tunnel:
                await self.tunnel.open(url)
                self.host.set_tunnel_url(self.tunnel.url)
        except ClientError:
            self.stop_hosting()
            raise
        self.urls[url] = self.host.hosting
        return url

    def stop_hosting(self) -> None:
        if self.host:
            self.urls.pop(own_url(self.host.hosting), None)
            self.host.stop()
            self.host = None
        if self.tunnel:
            self.tunnel.close()

    def close(self) -> None:
        self.stop_hosting()
        if self._private:
            self._private.stop()
