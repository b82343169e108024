"""The servers on this computer's own database: a private one, and one that is open to guests."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from minipoly_client.api import Api
from minipoly_client.child import ChildServer, own_url
from minipoly_client.launch import Hosting
from minipoly_client.seats import SavedGame
from minipoly_client.trouble import MISHAPS, Trouble

ANSWER_SECONDS = 3  # For the server that another terminal may be running.


class OwnServers:
    """Each is started when it is first needed. A method that returns a URL raises Trouble if that fails."""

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

    async def already_hosting(self, saved: SavedGame) -> str | None:
        """The URL of the server for guests, if this terminal or another is serving that game."""
        if saved.hosting:
            url = own_url(saved.hosting)
            with suppress(*MISHAPS, TimeoutError):
                snapshot = await asyncio.wait_for(Api(url).snapshot(saved.code), ANSWER_SECONDS)
                if snapshot.game.dice.commitment == saved.commitment:
                    self._urls[url] = saved.hosting
                    return url
        return None

    def stop_hosting(self) -> None:
        if self.host:
            self._urls.pop(own_url(self.host.hosting), None)
            self.host.stop()
            self.host = None

    def close(self) -> None:
        self.stop_hosting()
        if self._private:
            self._private.stop()
