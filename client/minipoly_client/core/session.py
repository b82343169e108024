"""One run of the client: every way into a game, wherever it is served. It shows and asks nothing."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from minipoly_client.core.config import valid_name
from minipoly_client.core.descriptions import Invitation, invitation, tunnel_invitation, tunnel_news
from minipoly_client.core.live import Found, LiveGame
from minipoly_client.core.own_servers import OwnServers, own_url
from minipoly_client.errors import ClientError, NeedsAddress, Unreachable
from minipoly_client.launch import Hosting, Launch
from minipoly_client.net.api import USER_ERRORS, Api, is_refusal
from minipoly_client.net.clubs import ClubsApi
from minipoly_client.net.links import Link, bare_code, parse_link, parse_server
from minipoly_client.saved import clubs, records, seats
from minipoly_client.saved.records import Record
from minipoly_client.saved.seats import LOCAL, SavedGame, SavedSeat, token_of
from minipoly_client.text import tr
from minipoly_shared.actions import UseControl
from minipoly_shared.codes import new_token
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.games import Game, Join, Joined, NewGame, Ruleset
from minipoly_shared.state import State
from minipoly_shared.text import look_alike

JOIN_RETRY_SECONDS = (0.5, 2)
ANSWER_SECONDS = 3  # For the server that another terminal may be running.


class Session:
    """Every method may raise a ClientError or a Refusal, whose text is for the user."""

    def __init__(self, launch: Launch, own: OwnServers | None = None, *, controls: bool = True) -> None:
        """Whoever passes `own` stops those servers. Otherwise, close `own` at the end."""
        self.launch = launch
        self.server = parse_server(launch.server) if launch.server else None
        self.own = own or OwnServers()
        self.server_keys: dict[str, str] = {}  # By server, the key that it wants for creating games. Never saved.
        self._controls = controls
        self._hosted_code: str | None = None  # Of the latest game that guests were served.

    def warm(self) -> None:
        """Starts this computer's own server, so that it is ready by the time that the user has chosen a game."""
        if not self.server:
            self.own.warm()

    async def home(self, *, hosted: bool = False, port: int | None = None) -> str:
        """The server for a new game: `--server`, or else this computer's, which is open to guests if `hosted`.

        After PortInUse, ask the user for another `port` and call again.
        """
        if self.server:
            return self.server
        if not hosted:
            return await self.own.serve_privately()
        hosting = self.launch.hosting_over(Hosting())
        return await self.own.serve_guests(replace(hosting, port=port or hosting.port))

    def use_tunnel(self, program: str, announce: Callable[[str], None]) -> None:
        """From now on, guests may come from the internet. The user hears if their link dies, and of its successor."""

        def announce_change() -> None:
            if self._hosted_code:
                announce(tunnel_news(self._tunnel_link(self._hosted_code)))

        self.own.use_tunnel(program, announce_change)

    def is_hosting(self, game: LiveGame) -> bool:
        """Whether the game's guests depend on this client."""
        return bool(self.own.guest_urls(game.link.server))

    def usual_name(self, found: Found | None = None) -> str:
        """In a club's game it is the member's, since any other plays as a guest."""
        club = found and clubs.of_game(self._saved_name(found.link), found.snapshot.game)
        return self.launch.name or (club and club.member) or seats.load().last_name or ""

    def known_server(self) -> str | None:
        """Where bare codes and public games are looked up."""
        return self.server or seats.load().last_server

    # Finding games.

    async def find(self, typed: str, server: str | None = None) -> Found:
        """Looks up a link or a code. After NeedsAddress, ask the user for the `server` and call again."""
        link = await self._locate(typed, server)
        found = await self._look(link)
        if link.server not in self.own.urls:
            with suppress(ClientError):  # A spectator needs no data folder.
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

    async def state_of(self, saved: SavedGame) -> State | None:
        """How a saved game stands, or None if its server does not say so soon."""
        with suppress(*USER_ERRORS, TimeoutError):
            api = Api(await self._server_of(saved))
            return (await asyncio.wait_for(api.snapshot(saved.code), ANSWER_SECONDS)).state
        return None

    async def seated_member(self, found: Found) -> str | None:
        """The user's name in a game's club, if they have a seat in that game, from whichever device."""
        with suppress(*USER_ERRORS):  # The usual ways to a seat remain.
            if club := clubs.of_game(self._saved_name(found.link), found.snapshot.game):
                page = await ClubsApi(found.link.server).club(club.code, club.token)
                if any(table.code == found.link.code and table.seated for table in page.tables):
                    return club.member
        return None

    async def forget(self, saved: SavedGame) -> None:
        """Before the start it also frees the seats, or the game would start with nobody in them."""
        for seat in saved.seats:
            with suppress(*USER_ERRORS):  # It has started, or its server is away.
                await Api(await self._server_of(saved)).act(saved.code, seat.token, UseControl(id="leave"))
        seats.forget(saved)

    # Ways into a game.

    async def create(self, server: str, new: NewGame, names: list[str], token: str | None = None) -> LiveGame:
        """Makes a game at `home()`, and seats the people who are at this keyboard. The first of them is any host."""
        game = await Api(server).create(new, self.server_keys.get(server), token)
        people = [new_seat(names[0], game.host_token), *map(new_seat, names[1:])] if names else []
        return await self.join_all(await self.find(game.code, server), people)

    def watch(self, found: Found) -> LiveGame:
        return LiveGame(found, controls=self._controls)

    async def join(self, found: Found, name: str) -> LiveGame:
        return await self.join_all(found, [new_seat(name, self._token_before(found, name))])

    async def join_with_key(self, found: Found, key: str) -> LiveGame:
        token = token_of(key)
        try:
            snapshot = await Api(found.link.server).snapshot(found.link.code, token)
        except Refusal as refusal:
            if refusal.code == ErrorCode.BAD_TOKEN:
                raise ClientError(tr("That key fits no seat in this game.")) from None
            raise
        if known := next((each for each in found.saved if any(seat.token == token for seat in each.seats)), None):
            return await self.resume(known, found)
        if snapshot.seat is None:
            raise ClientError(tr("That is the key of a host who has no seat. Use it on the game's page."))
        name = snapshot.state.player(snapshot.seat).name
        return await self.join_all(found, [SavedSeat(name, token, None, snapshot.seat)])

    async def resume(self, saved: SavedGame, found: Found | None = None) -> LiveGame:
        """Returns to saved seats: where they were saved, hosting again if need be, or where the game was `found`."""
        found = found or await self._return_to(saved)
        if found.snapshot.game.dice.commitment != saved.commitment:
            raise ClientError(tr("The game at {link} is not the one that you saved.", link=str(found.link)))
        await self._check_seats(saved, found)
        if saved.server != LOCAL:
            saved.server = self._saved_name(found.link)
        saved.hosting = self.own.urls.get(found.link.server) or saved.hosting
        await _take_seats(found, saved)
        return LiveGame(found, saved, controls=self._controls)

    async def next_game(self, game: LiveGame) -> LiveGame:
        """Seats everyone here in the game that follows this one. A spectator goes on watching.

        They keep their tokens, so that each of a person's devices gets the seat that is kept for them.
        """
        found = await self._look(Link(game.link.server, game.table.state.next_game or ""))
        if not game.saved:
            return self.watch(found)
        if already := found.saved_as(game.saved.seats[0].name):
            return await self.resume(already, found)
        return await self.join_all(found, [new_seat(seat.name, seat.token) for seat in game.saved.seats])

    async def join_all(self, found: Found, people: list[SavedSeat]) -> LiveGame:
        link = found.link
        saved = SavedGame(
            server=self._saved_name(link),
            code=link.code,
            title=found.ruleset.title,
            commitment=found.snapshot.game.dice.commitment,
            seats=people,
            hosting=self.own.urls.get(link.server),
        )
        await _take_seats(found, saved)
        snapshot = await Api(link.server).snapshot(link.code)
        return LiveGame(replace(found, snapshot=snapshot), saved, controls=self._controls)

    def _token_before(self, found: Found, name: str) -> str | None:
        """For a rematch that was reached by its link: that person's token in the game before, on the same server."""
        before = found.snapshot.game.series and (self._saved_name(found.link), found.snapshot.game.series.previous)
        earlier = [seat for game in seats.load().games if (game.server, game.code) == before for seat in game.seats]
        return next((seat.token for seat in earlier if look_alike(seat.name, name)), None)

    def _saved_name(self, link: Link) -> str:
        return LOCAL if link.server in self.own.urls else link.server

    async def _locate(self, typed: str, server: str | None) -> Link:
        if not (code := bare_code(typed)):
            return parse_link(typed)
        if server := parse_server(server) if server else self.server:
            return Link(server, code)
        saved = seats.load()
        for game in saved.games:
            if (game.server, game.code) == (LOCAL, code):
                return Link(await self._server_of(game), code)
        if not saved.last_server:
            raise NeedsAddress(tr("{code} is only a code, so its server's address is needed too.", code=code))
        return Link(saved.last_server, code)

    async def _server_of(self, saved: SavedGame) -> str:
        """Where a saved game can be looked at, without opening this computer to guests."""
        if saved.server != LOCAL:
            return saved.server
        return await self._already_hosting(saved) or await self.own.serve_privately()

    async def _already_hosting(self, saved: SavedGame) -> str | None:
        """The URL of the server for guests, if this terminal or another is serving that game."""
        if saved.hosting:
            url = own_url(saved.hosting)
            with suppress(*USER_ERRORS, TimeoutError):
                snapshot = await asyncio.wait_for(Api(url).snapshot(saved.code), ANSWER_SECONDS)
                if snapshot.game.dice.commitment == saved.commitment:
                    self.own.urls[url] = saved.hosting
                    return url
        return None

    async def _look(self, link: Link) -> Found:
        api = Api(link.server)
        snapshot = await api.snapshot(link.code)
        game = snapshot.game
        unlisted = Ruleset(game.ruleset, game.ruleset, "", 2, len(game.seats), {}, [], "")
        ruleset = next((each for each in await api.rulesets() if each.id == game.ruleset), unlisted)
        saved = []
        with suppress(ClientError):  # Reported when a seat is to be saved.
            saved = [each for each in seats.load().games if each.commitment == game.dice.commitment]
        hosted = [str(Link(url, link.code)) for url in self.own.guest_urls(link.server)]
        self._hosted_code = link.code if hosted else self._hosted_code
        return Found(link, ruleset, snapshot, partial(self._invitation, game, hosted), saved)

    def _invitation(self, game: Game, hosted: list[str]) -> Invitation:
        if hosted and self.own.tunnel:
            return tunnel_invitation(self._tunnel_link(game.code), hosted)
        return invitation(hosted or [game.url], hosting=bool(hosted))

    def _tunnel_link(self, code: str) -> str | None:
        tunnel = self.own.tunnel
        return str(Link(tunnel.url, code)) if tunnel and tunnel.url else None

    async def _return_to(self, saved: SavedGame) -> Found:
        if saved.server != LOCAL:
            server = saved.server
        elif saved.hosting:
            hosting = self.launch.hosting_over(saved.hosting)
            running = None if self.own.tunnel else await self._already_hosting(saved)  # Another's has no tunnel.
            server = running or await self.own.serve_guests(hosting)
        else:
            server = await self.own.serve_privately()
        try:
            return await self.find(saved.code, server)
        except Unreachable:
            offline = tr("The host at {url} is offline. Your seat is saved: try later, or use a new link.", url=server)
            raise Unreachable(offline) from None

    async def _check_seats(self, saved: SavedGame, found: Found) -> None:
        """Forgets each seat that is gone, but only on the word of the server that it was saved at."""
        for token in [seat.token for seat in saved.seats if seat.seat is not None]:
            try:
                await Api(found.link.server).snapshot(found.link.code, token)
            except Refusal as refusal:
                if refusal.code != ErrorCode.BAD_TOKEN or self.has_moved(saved, found):
                    raise
                seats.forget(saved, token)
        if not saved.seats:
            raise ClientError(tr("That seat is no longer yours. Join by the link again, to watch or to ask for one."))


def new_seat(name: str, token: str | None = None) -> SavedSeat:
    return SavedSeat(valid_name(name), token or new_token(), secrets.token_hex(16))


async def _take_seats(found: Found, saved: SavedGame) -> None:
    """Saves the game, then sends each unconfirmed join, so that no crash or lost reply can cost a seat."""
    seats.keep(saved)
    while unconfirmed := [seat for seat in saved.seats if seat.seat is None]:
        seat = unconfirmed[0]
        try:
            joined = await _join(found.link, seat, clubs.member_token(saved.server, found.snapshot.game, seat.name))
        except Refusal as refusal:
            for refused in unconfirmed if refusal.code != ErrorCode.UNAVAILABLE else ():
                seats.forget(saved, refused.token)
            raise
        seat.seat, seat.entropy = joined.seat, None if joined.entropy_unused else seat.entropy
        seats.keep(saved)


async def _join(link: Link, seat: SavedSeat, member_token: str | None) -> Joined:
    """A join that brings its own token is safe to repeat, so it is sent again if its outcome is unknown."""
    api = Api(link.server)
    join = Join(name=seat.name, entropy=seat.entropy or "", token=seat.token, member_token=member_token)
    for wait in JOIN_RETRY_SECONDS:
        try:
            return await api.join(link.code, join)
        except (Unreachable, Refusal) as error:
            if member_token and is_refusal(error, ErrorCode.BAD_TOKEN):
                return await _join(link, seat, None)  # No longer a member. The table says that they are a guest.
            if isinstance(error, Refusal) and error.code != ErrorCode.UNAVAILABLE:
                raise
        await asyncio.sleep(wait)
    return await api.join(link.code, join)
