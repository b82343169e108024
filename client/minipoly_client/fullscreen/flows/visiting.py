"""Finding someone else's game, and taking a seat in it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeAlias, TypeVar

from minipoly_client import seats, wording
from minipoly_client.api import Api
from minipoly_client.fullscreen.app import Minipoly
from minipoly_client.fullscreen.controls.dialogs import Ask, Confirm, Pick
from minipoly_client.fullscreen.lobby.finder import Finder
from minipoly_client.links import Link
from minipoly_client.records import Record
from minipoly_client.seats import LOCAL, SavedGame
from minipoly_client.session import Found, Session
from minipoly_client.trouble import MISHAPS, NeedsAddress
from minipoly_client.view import View
from minipoly_shared.text import in_prose

T = TypeVar("T")
Listing: TypeAlias = tuple[str, list[tuple[str, str]]]

LINK_OR_CODE = "Paste the game's link, or type its code."


class Visit:
    """Each way in returns None if the user backs out. `typed` is what the command line gave, if anything."""

    def __init__(self, app: Minipoly, session: Session, typed: str = "") -> None:
        self._app, self._session, self._typed = app, session, typed

    async def join(self) -> View | None:
        found = await self._find("Join a game", LINK_OR_CODE, self._session.find, lambda: self._public("waiting"))
        return await self._sit_down(found) if found else None

    async def watch(self) -> View | None:
        found = await self._find("Watch a game", LINK_OR_CODE, self._session.find, lambda: self._public("playing"))
        return self._session.watch(found) if found else None

    async def record(self) -> Record | None:
        question = "Give the game's link, its code, or a saved file."
        return await self._find("Replay a game", question, self._session.record, self._played)

    async def _find(
        self,
        title: str,
        question: str,
        look_up: Callable[[str, str | None], Awaitable[T]],
        listing: Callable[[], Awaitable[Listing]],
    ) -> T | None:
        typed = self._typed or await self._ask(Finder(title, question), listing)
        while typed:
            try:
                return await self._at_some_address(typed, look_up)
            except MISHAPS as mishap:
                self._app.typeahead.discard()
                typed = await self._ask(Finder(title, question, typed, str(mishap)), listing)
                if self._typed and not typed:
                    raise
        return None

    async def _at_some_address(self, typed: str, look_up: Callable[[str, str | None], Awaitable[T]]) -> T:
        try:
            return await look_up(typed, None)
        except NeedsAddress:
            question = "That is only a code. What is the server's address, such as 192.168.1.5:8000?"
            if address := await self._app.ask(Ask("Which server?", question), unexpected=True):
                return await look_up(typed, address)
            raise

    async def _ask(self, finder: Finder, listing: Callable[[], Awaitable[Listing]]) -> str:
        """The user can type at once, however long the list takes to come."""

        async def fill() -> None:
            try:
                finder.list_games(*await listing())
            except MISHAPS as mishap:
                finder.list_games(f"No list of games. {mishap}", [])

        filling = asyncio.create_task(fill())
        try:
            return await self._app.ask(finder) or ""
        finally:
            filling.cancel()

    async def _public(self, status: str) -> Listing:
        server = self._session.known_server()
        if not server:
            return "Public games are listed here once you have been to a server.", []
        api = Api(server)
        titles = {ruleset.id: ruleset.title for ruleset in await api.rulesets()}
        games = [
            (wording.public_line(game, titles.get(game.ruleset, game.ruleset)), str(Link(server, game.code)))
            for game in await api.public_games(status)
        ]
        return f"{'Public games' if games else f'No public game is {status}'} at {server}", games

    async def _played(self) -> Listing:
        games = [
            (wording.saved_line(saved), saved.code if saved.server == LOCAL else str(Link(saved.server, saved.code)))
            for saved in seats.load().games
        ]
        return "Your games" if games else "", games

    async def _sit_down(self, found: Found) -> View | None:
        session, launch = self._session, self._session.launch
        if self._typed and launch.key:
            return await session.join_with_key(found, launch.key)
        way: SavedGame | str | None
        if self._typed and launch.name and (found.saved_as(launch.name) or found.has_free_seat):
            way = found.saved_as(launch.name) or "name given"
        else:
            way = await self._app.ask(_ways_in(found))
        match way:
            case SavedGame():
                return await self._return(way, found)
            case "seat" | "name given":
                name = launch.name or seats.load().last_name or ""
                ask = Ask("Your name", "What shall the others call you?", name)
                return await self._insist(ask, lambda name: session.join(found, name), at_once=way == "name given")
            case "key":
                ask = Ask("Seat key", "Type the key that your other device shows for this game.")
                return await self._insist(ask, lambda key: session.join_with_key(found, key))
        return session.watch(found) if way else None

    async def _return(self, saved: SavedGame, found: Found) -> View | None:
        if self._session.has_moved(saved, found):
            question = wording.moved_question(saved, found.link.server)
            if not await self._app.ask(Confirm("A new address", question, "Go back", "Use my seat at the new address")):
                return None
        return await self._session.resume(saved, found)

    async def _insist(
        self, ask: Ask, attempt: Callable[[str], Awaitable[View]], *, at_once: bool = False
    ) -> View | None:
        """Asks until the answer gets a seat."""
        answer = ask.value if at_once else await self._app.ask(ask)
        while answer:
            try:
                return await attempt(answer)
            except MISHAPS as mishap:
                answer = await self._app.ask(ask.again(answer, str(mishap)), unexpected=True)
        return None


def _ways_in(found: Found) -> Pick[SavedGame | str]:
    ways: list[tuple[str, SavedGame | str]] = [
        (f"Return to your seat as {in_prose([seat.name for seat in saved.seats])}", saved) for saved in found.saved
    ]
    if found.has_free_seat:
        ways.append(("Take a free seat", "seat"))
    ways += [("Watch", "watch"), ("Use a seat key from another device", "key")]
    return Pick("Join a game", wording.public_line(found.snapshot.game, found.ruleset.title), ways)
