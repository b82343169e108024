"""The servers on this computer's own database: a private one, and one that is open to guests.

This imports nothing slow, so that a server can be starting while the rest of the client loads.
"""

from contextlib import suppress
from dataclasses import replace

from minipoly_client.child import ChildServer, own_url
from minipoly_client.launch import Hosting
from minipoly_client.trouble import Trouble


class OwnServers:
    """Each is started when it is first needed. A method that serves raises Trouble if that fails."""

    def __init__(self) -> None:
        self.host: ChildServer | None = None  # The server for guests, while this client runs one.
        self._private: ChildServer | None = None
        self._urls: dict[str, Hosting | None] = {}

    def __contains__(self, url: str) -> bool:
        """Whether the URL leads to this computer's database."""
        return url in self._urls

    def hosting_at(self, url: str) -> Hosting | None:
        """How guests are served at that URL, if it is ours and they are."""
        return self._urls.get(url)

    def warm(self) -> None:
        """Starts the private server without waiting for it."""
        with suppress(Trouble):  # It is reported when the server is needed.
            self._private = self._private or ChildServer()

    async def serve_privately(self) -> str:
        self._private = self._private or ChildServer()
        try:
            url = await self._private.ready()
        except Trouble:
            self._private.stop()
            self._private = None
            raise
        self._urls[url] = None
        return url

    async def serve_guests(self, hosting: Hosting) -> str:
        if self.host and replace(hosting, port=hosting.port or self.host.hosting.port) != self.host.hosting:
            self.stop_hosting()
        self.host = self.host or ChildServer(hosting)
        try:
            url = await self.host.ready()
        except Trouble:
            self.stop_hosting()
            raise
        self._urls[url] = self.host.hosting
        return url

    def adopt(self, hosting: Hosting) -> str:
        """Notes that a server which is already running, perhaps for another terminal, is ours. Returns its URL."""
        url = own_url(hosting)
        self._urls[url] = hosting
        return url

    def stop_hosting(self) -> None:
        if self.host:
            self._urls.pop(own_url(self.host.hosting), None)
            self.host.stop()
            self.host = None

    def close(self) -> None:
        self.stop_hosting()
        if self._private:
            self._private.stop()
