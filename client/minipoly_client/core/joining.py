"""The flows into a game that exists: which one, in which seat, and under what name."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import TypeAlias, TypeVar

from minipoly_client.core.asking import ask_for_seat
from minipoly_client.core.descriptions import public_line, saved_line
from minipoly_client.core.frontend import Back, Frontend, Listing, Question
from minipoly_client.core.live import Found, LiveGame
from minipoly_client.core.session import Session
from minipoly_client.errors import ClientError, NeedsAddress
from minipoly_client.net.api import USER_ERRORS, Api, explain, is_refusal
from minipoly_client.net.links import Link, parse_server
from minipoly_client.saved import seats
from minipoly_client.saved.records import Record
from minipoly_client.saved.seats import LOCAL, SavedGame
from minipoly_client.text import listed, render, tr
from minipoly_shared.errors import ErrorCode
from minipoly_shared.games import Game
from minipoly_shared.text import look_alike

T = TypeVar("T")
Search: TypeAlias = Callable[[str, str | None], Awaitable[T]]

MOST_LISTED = 40  # Public games.
MOST_LOOKED_UP = 10  # Saved games whose servers are asked how they stand.


class Joining:
    """`typed` is the link, code or file that the command line gave, if any."""

    def __init__(self, ui: Frontend, session: Session, typed: str | None = None) -> None:
        self._ui, self._session, self._typed = ui, session, typed

    async def join(self) -> LiveGame:
        found, launch = await self._find_game(), self._session.launch
        if launch.key is not None:
            return await self._session.join_with_key(found, launch.key)
        return await self._take_seat(found, None if self._typed is None else launch.name)

    async def watch(self) -> LiveGame:
        return self._session.watch(await self._find_game())

    async def record(self) -> Record:
        text = tr("Give the game's link, its code, or a saved file.")
        return await self._find(Question(tr("Replay a game"), text, listing=self._saved_games), self._session.record)

    async def resume(self) -> LiveGame:
        while games := await self._described(self._session.unfinished()):
            others = [(tr("Forget one of these..."), "forget"), (tr("Back"), "back")]
            choice: object = await self._ui.pick(tr("Continue which game?"), [*games, *others])
            if isinstance(choice, SavedGame):
                return await self._session.resume(choice)
            if choice == "back":
                raise Back
            answers, risky = [*games, (tr("None of them"), None)], [game for _, game in games]
            if unwanted := await self._ui.pick(tr("Forget which seat, for good?"), answers, risky=risky):
                await self._session.forget(unwanted)
        await self._ui.inform(tr("You have no unfinished games."))
        raise Back

    async def without_seat(self, link: Link) -> LiveGame:
        """For someone who has just been told that a game has no seat for them."""
        return await self._pick_how_to_join(await self._session.find(str(link)), [], is_full=True)

    # Which game.

    async def _described(self, games: list[SavedGame]) -> list[tuple[str, SavedGame]]:
        """A script gets the lines that it always has."""
        states = await asyncio.gather(*map(self._session.state_of, games[: MOST_LOOKED_UP * self._ui.interactive]))
        return [(saved_line(game, state), game) for game, state in zip_longest(games, states)]

    async def _saved_games(self) -> Listing:
        games = [
            (line, saved.code if saved.server == LOCAL else str(Link(saved.server, saved.code)))
            for line, saved in await self._described(seats.load().games)
        ]
        return Listing(tr("Your games") if games else "", games)

    async def _find_game(self) -> Found:
        question = Question(tr("Link or code"), tr("Paste the game's link, or type its code."), listing=self._public)
        return await self._find(question, self._session.find)

    async def _find(self, question: Question, search: Search[T]) -> T:
        if self._typed is None:
            return await self._ui.ask_until(question, partial(self._look_up, search))
        try:
            return await self._look_up(search, self._typed)
        except USER_ERRORS as error:
            if not self._ui.guided:
                raise
            again = replace(question, typed=self._typed, problem=explain(error))
            try:
                return await self._ui.ask_until(again, partial(self._look_up, search))
            except Back:
                raise error from None

    async def _look_up(self, search: Search[T], typed: str) -> T:
        if not typed:
            raise ClientError(tr("Please type a link or a code."))
        try:
            return await search(typed, None)
        except NeedsAddress as need:
            return await search(typed, await self._ask_address(str(need)))

    async def _ask_address(self, problem: str = "") -> str:
        question = Question(tr("The server's address"), tr("For example: 192.168.1.5:8000"), problem=problem)
        return await self._ui.ask_until(question, parse_server)

    async def _public(self) -> Listing:
        server = self._session.known_server()
        if not server and self._ui.guided:  # Full screen always shows the list, so do not ask for an address.
            return Listing(tr("Public games are listed here once you have been to a server."), [])
        api = Api(server or await self._ask_address())
        titles = {ruleset.id: ruleset.title for ruleset in await api.rulesets()}
        games = [
            (public_line(game, titles.get(game.ruleset, game.ruleset)), str(Link(api.server, game.code)))
            for game in (await api.public_games())[:MOST_LISTED]
        ]
        if not games:
            return Listing(tr("There are no public games at {server}.", server=api.server), [])
        return Listing(tr("Public games at {server}", server=api.server), games)

    # Which seat.

    async def _take_seat(self, found: Found, name: str | None) -> LiveGame:
        """Takes the obvious way in, if there is one. A name returns to the seat that is saved under it."""
        if name is not None and (saved := found.saved_as(name)):
            return await self._return_to(saved, found)
        member = None if found.saved else await self._session.seated_member(found)
        if member and look_alike(member, name or member):
            return await self.join_as(found, member)
        if found.has_free_seat and (name is not None or not self._ui.guided):
            return await self.join_as(found, name)
        own = found.saved if name is None else []
        if len(own) == 1 and not found.has_free_seat:
            return await self._return_to(own[0], found)
        if not own and found.snapshot.game.status == "finished":
            return self._session.watch(found)
        return await self._pick_how_to_join(found, own)

    async def _pick_how_to_join(self, found: Found, own: list[SavedGame], *, is_full: bool = False) -> LiveGame:
        game = found.snapshot.game
        ways: list[tuple[str, SavedGame | str]] = [(saved_line(saved), saved) for saved in own]
        text = public_line(game, found.ruleset.title)
        if found.has_free_seat and not is_full:
            ways.append((tr("Take a free seat"), "seat"))
            text = " · ".join(filter(None, [text, render(game.summary, game.summary_i18n)]))
        elif not own:
            text = self._why_no_seat(game)
        ways += [(tr("Watch it"), "watch"), (tr("Type the seat key of my seat in it"), "key")]
        if game.hosted and game.status == "playing":
            ways.append((tr("Ask the host for a seat"), "ask"))
        match await self._ui.pick(tr("Join a game"), [*ways, (tr("Back"), "back")], text):
            case "ask":
                return await ask_for_seat(self._ui, self._session, found)
            case SavedGame() as saved:
                return await self._return_to(saved, found)
            case "seat":
                return await self.join_as(found, None)
            case "watch":
                return self._session.watch(found)
            case "key":
                question = Question(tr("Seat key"), tr("Type the key that your other device shows for this game."))
                return await self._ui.ask_until(question, partial(self._session.join_with_key, found))
        raise Back

    def _why_no_seat(self, game: Game) -> str:
        """A script cannot be asked what to do instead, so for one it is an error."""
        text = tr("The game {code} has already started, but you can watch it.", code=game.code)
        if game.status == "waiting":
            text = tr("Every seat in the game {code} is taken, but you can watch it.", code=game.code)
        if not self._ui.interactive:
            raise ClientError(f"{text} {tr('Use `minipoly watch`, or return to your seat with --key.')}")
        return text

    async def _return_to(self, saved: SavedGame, found: Found) -> LiveGame:
        if self._session.has_moved(saved, found):
            if saved.server == LOCAL:
                before = tr("Your seat in this game was saved on this computer.")
            else:
                before = tr("Your seat in this game was saved at {server}.", server=saved.server)
            warning = tr("Use it at {server} only if you trust that address.", server=found.link.server)
            await self._ui.confirm(tr("A new address"), f"{before} {warning}", tr("Use my saved seat there"))
        return await self._session.resume(saved, found)

    async def join_as(self, found: Found, name: str | None) -> LiveGame:
        """Asks for a name until one gets a seat, or the game has started without it."""
        text = tr("What shall the others call you?")
        if names := [seat.name for saved in found.saved for seat in saved.seats]:
            text = tr("You have a seat here as {players}: that name returns to it.", players=listed(names))
        question = Question(tr("Your name"), text, self._session.usual_name(found))
        while True:
            name = await self._ui.ask(question) if name is None else name
            if saved := found.saved_as(name):
                return await self._return_to(saved, found)
            try:
                return await self._session.join(found, name)
            except USER_ERRORS as error:
                if is_refusal(error, ErrorCode.GAME_FULL):
                    return await self.without_seat(found.link)
                if not (self._ui.interactive or error.field == "name"):
                    raise
                question, name = replace(question, typed=name, problem=explain(error)), None
