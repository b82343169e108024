"""One run of the client: every way into a game, wherever it is served. It shows and asks nothing."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace

from minipoly_client import records, seats
from minipoly_client.api import Api
from minipoly_client.child import ChildServer, own_url
from minipoly_client.joining import new_seat, take_seats
from minipoly_client.launch import Hosting, Launch
from minipoly_client.links import Link, bare_code, parse_link, parse_server
from minipoly_client.own_servers import OwnServers
from minipoly_client.records import Record
from minipoly_client.seats import LOCAL, SavedGame, SavedSeat, token_of
from minipoly_client.trouble import MISHAPS, NeedsAddress, Trouble, Unreachable
from minipoly_client.view import View
from minipoly_shared.actions import Rematch
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.games import NewGame, Ruleset
from minipoly_shared.messages import Snapshot
from minipoly_shared.text import look_alike

ANSWER_SECONDS = 3  # For the server that another terminal may be running.


@dataclass(frozen=True, slots=True)
class Found:
    """A game that exists, and the seats in it that this computer has saved."""

    link: Link
    ruleset: Ruleset
    snapshot: Snapshot
    saved: list[SavedGame]

    @property
    def has_free_seat(self) -> bool:
        game = self.snapshot.game
        return game.status == "waiting" and any(seat.name is None for seat in game.seats)

    def saved_as(self, name: str) -> SavedGame | None:
        return next((each for each in self.saved if any(look_alike(seat.name, name) for seat in each.seats)), None)


class Session:
    """Every method may raise Trouble or a Refusal, whose text is for the user."""

    def __init__(self, launch: Launch, own: OwnServers | None = None) -> None:
        """Whoever passes `own` stops those servers. Otherwise, call `close` at the end."""
        self.launch = launch
        self.server = parse_server(launch.server) if launch.server else None
        self._own = own or OwnServers()

    def close(self) -> None:
        self._own.close()

    # Servers.

    @property
    def host(self) -> ChildServer | None:
        """The server for guests, while this client runs one."""
        return self._own.host

    def warm(self) -> None:
        """Starts this computer's own server, so that it is ready by the time that the user has chosen a game."""
        if not self.server:
            self._own.warm()

    async def home(self, *, hosted: bool = False, port: int | None = None) -> str:
        """The server for a new game: `--server`, or else this computer's, which is open to guests if `hosted`.

        After PortInUse, ask the user for another `port` and call again.
        """
        if self.server:
            return self.server
        if not hosted:
            return await self._own.serve_privately()
        hosting = self.launch.hosting_over(Hosting())
        return await self._own.serve_guests(replace(hosting, port=port or hosting.port))

    def stop_hosting(self) -> None:
        self._own.stop_hosting()

    def is_hosting(self, view: View) -> bool:
        """Whether the game's guests depend on this client."""
        return self.host is not None and view.link.server == own_url(self.host.hosting)

    def links(self, view: View) -> list[str]:
        """The links that others can try, the likeliest first."""
        if self.host and self.is_hosting(view):
            return [str(Link(url, view.link.code)) for url in dict.fromkeys(self.host.urls)]
        return [view.game.url]

    def known_server(self) -> str | None:
        """Where bare codes and public games are looked up."""
        return self.server or seats.load().last_server

    # Finding games.

    async def find(self, typed: str, server: str | None = None) -> Found:
        """Looks up a link or a code. After NeedsAddress, ask the user for the `server` and call again."""
        link = await self._locate(typed, server)
        found = await self._look(link)
        if link.server not in self._own:
            with suppress(Trouble):  # A spectator needs no data folder.
                seats.remember_server(link.server)
        return found

    async def record(self, typed: str, server: str | None = None) -> Record:
        """The record of a saved file, a link or a code."""
        if path := records.file_named(typed):
            return records.load(path)
        return await records.fetch((await self.find(typed, server)).link)

    def unfinished(self) -> list[SavedGame]:
        """The games to resume, the latest first. Those with `hosting` set are hosted here."""
        return [game for game in seats.load().games if not game.finished]

    def has_moved(self, saved: SavedGame, found: Found) -> bool:
        """Whether the seat was saved at another address. If so ask before `resume`, which sends its token there."""
        return saved.server != self._saved_name(found.link)

    # Ways into a game.

    async def create(self, server: str, new: NewGame, names: list[str]) -> View:
        """Makes a game at `home()`, and seats the people who are at this keyboard."""
        if len(names) > 1:
            new = new.model_copy(update={"turn_seconds": 0})
        game = await Api(server).create(new)
        return await self._sit(await self.find(game.code, server), [new_seat(name) for name in names])

    def watch(self, found: Found) -> View:
        return View(found.link, found.ruleset, found.snapshot)

    async def join(self, found: Found, name: str) -> View:
        return await self._sit(found, [new_seat(name)])

    async def join_with_key(self, found: Found, key: str) -> View:
        token = token_of(key)
        try:
            snapshot = await Api(found.link.server).snapshot(found.link.code, token)
        except Refusal as refusal:
            if refusal.code == ErrorCode.BAD_TOKEN:
                raise Trouble("That key fits no seat in this game.") from None
            raise
        if known := next((each for each in found.saved if any(seat.token == token for seat in each.seats)), None):
            return await self.resume(known, found)
        [name] = [player.name for player in snapshot.state.players if player.seat == snapshot.seat]
        return await self._sit(found, [SavedSeat(name, token, None, snapshot.seat)])

    async def resume(self, saved: SavedGame, found: Found | None = None) -> View:
        """Returns to saved seats: where they were saved, hosting again if need be, or where the game was `found`."""
        found = found or await self._return_to(saved)
        if found.snapshot.game.dice.commitment != saved.commitment:
            raise Trouble(f"The game {saved.code} at {found.link.server} is not the one that you saved.")
        if saved.seats[0].seat is not None:
            await self._check_seat(saved, found)
        if saved.server != LOCAL:
            saved.server = self._saved_name(found.link)
        saved.hosting = self._own.hosting_at(found.link.server) or saved.hosting
        await take_seats(found.link, saved)
        return View(found.link, found.ruleset, found.snapshot, saved)

    async def rematch(self, view: View) -> View:
        """Asks for a rematch of a finished game, or takes up the one on offer. A spectator follows it."""
        link, code = view.link, view.state.next_game
        if view.saved and (not code or await _has_expired(Link(link.server, code))):
            api = Api(link.server)
            await api.act(link.code, view.saved.seats[0].token, Rematch())
            code = (await api.snapshot(link.code)).state.next_game
        if not code:
            raise Trouble("The players have not asked for a rematch.")
        found = await self._look(Link(link.server, code))
        if not view.saved:
            return self.watch(found)
        if already := found.saved_as(view.saved.seats[0].name):
            return await self.resume(already, found)
        return await self._sit(found, [new_seat(seat.name) for seat in view.saved.seats])

    async def _sit(self, found: Found, people: list[SavedSeat]) -> View:
        link = found.link
        saved = SavedGame(
            server=self._saved_name(link),
            code=link.code,
            title=found.ruleset.title,
            commitment=found.snapshot.game.dice.commitment,
            seats=people,
            hosting=self._own.hosting_at(link.server),
        )
        await take_seats(link, saved)
        return View(link, found.ruleset, await Api(link.server).snapshot(link.code), saved)

    def _saved_name(self, link: Link) -> str:
        return LOCAL if link.server in self._own else link.server

    async def _locate(self, typed: str, server: str | None) -> Link:
        if not (code := bare_code(typed)):
            return parse_link(typed)
        if server := parse_server(server) if server else self.server:
            return Link(server, code)
        saved = seats.load()
        for game in saved.games:
            if (game.server, game.code) == (LOCAL, code):
                return Link(await self._already_hosting(game) or await self._own.serve_privately(), code)
        if not saved.last_server:
            raise NeedsAddress(f"{code} is only a code, so its server's address is needed too.")
        return Link(saved.last_server, code)

    async def _already_hosting(self, saved: SavedGame) -> str | None:
        """The URL of the server for guests, if this terminal or another is serving that game."""
        if saved.hosting:
            with suppress(*MISHAPS, TimeoutError):
                snapshot = await asyncio.wait_for(Api(own_url(saved.hosting)).snapshot(saved.code), ANSWER_SECONDS)
                if snapshot.game.dice.commitment == saved.commitment:
                    return self._own.adopt(saved.hosting)
        return None

    async def _look(self, link: Link) -> Found:
        api = Api(link.server)
        snapshot = await api.snapshot(link.code)
        game = snapshot.game
        unlisted = Ruleset(game.ruleset, game.ruleset, "", 2, len(game.seats), {}, [], "")
        ruleset = next((each for each in await api.rulesets() if each.id == game.ruleset), unlisted)
        saved = []
        with suppress(Trouble):  # Reported when a seat is to be saved.
            saved = [each for each in seats.load().games if each.commitment == game.dice.commitment]
        return Found(link, ruleset, snapshot, saved)

    async def _return_to(self, saved: SavedGame) -> Found:
        if saved.server != LOCAL:
            server = saved.server
        elif saved.hosting:
            hosting = self.launch.hosting_over(saved.hosting)
            server = await self._already_hosting(saved) or await self._own.serve_guests(hosting)
        else:
            server = await self._own.serve_privately()
        try:
            return await self.find(saved.code, server)
        except Unreachable:
            raise Unreachable(
                f"The host at {server} is offline. Your seat is saved: try later, or join by a new link."
            ) from None

    async def _check_seat(self, saved: SavedGame, found: Found) -> None:
        """Forgets a seat that is gone, but only on the word of the server that it was saved at."""
        try:
            await Api(found.link.server).snapshot(found.link.code, saved.seats[0].token)
        except Refusal as refusal:
            if refusal.code != ErrorCode.BAD_TOKEN or self.has_moved(saved, found):
                raise
            seats.forget(saved)
            raise Trouble("That seat was given up, so it is no longer saved.") from None


async def _has_expired(rematch: Link) -> bool:
    """A rematch that nobody sits in is deleted after a day. Asking for it again brings it back."""
    try:
        await Api(rematch.server).snapshot(rematch.code)
    except Refusal as refusal:
        return refusal.code == ErrorCode.UNKNOWN_GAME
    return False
