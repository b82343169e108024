"""The servers on this computer's own database: a private one, and one that is open to guests.

This imports nothing slow, so that a server can be starting while the rest of the client loads.
"""

from contextlib import suppress
from dataclasses import replace

from minipoly_client.core.child import ChildServer, own_url
from minipoly_client.errors import ClientError
from minipoly_client.launch import Hosting


class OwnServers:
    """Each is started when it is first needed. A method that serves raises a ClientError if that fails."""

    def __init__(self) -> None:
        self.host: ChildServer | None = None  # The server for guests, while this client runs one.
        self._private: ChildServer | None = None
        self.urls: dict[str, Hosting | None] = {}  # Those that lead to this database, and how guests are served there.

    def guest_urls(self, url: str) -> list[str]:
        """The addresses that guests can try, if this client is serving them at that URL."""
        return list(dict.fromkeys(self.host.urls)) if self.host and url == own_url(self.host.hosting) else []

    def warm(self) -> None:
        """Starts the private server without waiting for it."""
        with suppress(ClientError):  # It is reported when the server is needed.
            self._private = self._private or ChildServer()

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
        self.host = self.host or ChildServer(hosting)
        try:
            url = await self.host.ready()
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

    def close(self) -> None:
        self.stop_hosting()
        if self._private:
            self._private.stop()
