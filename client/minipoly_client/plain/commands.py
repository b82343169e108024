"""The commands, such as /say, that a player can type during a game."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from inspect import isawaitable
from itertools import takewhile
from typing import NamedTuple

from minipoly_client.core.config import valid_name
from minipoly_client.core.frontend import Back
from minipoly_client.core.live import LiveGame
from minipoly_client.core.proof import fetch_verdict
from minipoly_client.core.squares import name_of
from minipoly_client.errors import ClientError
from minipoly_client.net.api import USER_ERRORS, explain
from minipoly_client.plain import scene
from minipoly_client.plain.console import LEAVE, SYNONYMS, Console
from minipoly_client.plain.controls import ControlPrompts, command_for
from minipoly_client.saved import records
from minipoly_client.saved.records import Record
from minipoly_client.text import listed, msg, tr
from minipoly_shared.events import Event
from minipoly_shared.i18n import money

LOG_LINES = 15


class Command(NamedTuple):
    argument: str
    meaning: str
    run: Callable[[str], Awaitable[None] | None]


class Commands:
    """The client's own. Any other command is the id of one of the server's controls."""

    def __init__(
        self, console: Console, game: LiveGame, controls: ControlPrompts, review: Callable[[Record], Awaitable[None]]
    ) -> None:
        self._console, self._game, self._controls, self._show_review = console, game, controls, review
        self._commands = {
            "/board": Command("", tr("draw the whole board"), lambda _: scene.show_board(console, game.table)),
            "/look": Command(tr("SQUARE"), tr("a square's rents, by its name or number"), self._look),
            "/players": Command("", tr("cash, properties, and who is connected"), self._players),
            "/log": Command("", tr("what happened lately; then `/log back` for what came before"), self._log),
            "/rules": Command("", tr("the rules, and this game's settings"), self._rules),
            "/review": Command("", tr("after the game, how it was won"), self._review),
            "/dice": Command("", tr("after the game, the check of its dice"), self._dice),
            "/say": Command(tr("TEXT"), tr("chat"), self._say),
            "/invite": Command("", tr("show the link"), lambda _: scene.show_invitation(console, game)),
            "/key": Command("", tr("show your seat key, to play on from another device"), self._key),
            LEAVE: Command("", tr("leave, and keep your seat"), self._leave),
            "/help": Command("", tr("this list"), self._help),
            "/more": Command("", tr("the commands below, as a numbered list"), lambda _: controls.open_list()),
        }
        if not game.table.seats:
            self._commands["/name"] = Command(
                tr("NAME"), tr("your name in the chat, if the host allows it"), self._name
            )
        self._oldest_shown: Event | None = None

    async def run(self, line: str) -> None:
        typed, _, rest = line.partition(" ")
        name = {**SYNONYMS, "?": "/rules", "/trade": "/offer"}.get(typed.lower(), typed.lower())
        # A line can be ahead of the controls: a script's after any update, a person's before the first have come.
        # What /resign means changes when the game starts, and it cannot be taken back.
        needs_latest = not (self._console.at_terminal and self._game.table.offered) or name == "/resign"
        if needs_latest and (name in ("/more", "/help") or name not in self._commands):
            await self._game.fetch_controls()
        if command := self._commands.get(name):
            if isawaitable(running := command.run(rest.strip())):
                await running
        else:
            self._controls.run(name, rest.strip())

    def _help(self, _: str) -> None:
        rows = [(f"{name} {command.argument}", command.meaning) for name, command in self._commands.items()]
        labels = defaultdict(list)
        for control in self._game.table.controls:
            labels[command_for(control), control.seat].append(control.label)
        offered = [
            (name, each[0] if len(each) == 1 else tr("{first}, or another", first=each[0]))
            for (name, _), each in labels.items()
        ]
        self._console.say(tr("Answer a menu with its number, or type:"))
        self._console.say(*(f"  {usage:<13} {meaning}" for usage, meaning in rows + offered))
        if len(self._game.table.seats) > 1:
            self._console.explain(tr("To say who is meant, put their name after the command."))
        legend = tr(
            "On the board a bare token is a player, and one in [brackets] is the owner, followed by the rent. "
            "On a big board {price}/{rent} is a price and its rent, +2 is how far a square is built up, and the "
            "squares with one letter are of one colour.",
            price=money(60),
            rent=money(2),
        )
        self._console.explain(legend)

    def _look(self, typed: str) -> None:
        """Shows the square with that number or name, or else all whose names hold the text."""
        table = self._game.table
        if not (wanted := typed.casefold()):
            if table.focus is None:
                raise ClientError(tr("Give a square's name or number after /look."))
            wanted = str(table.focus)
        exact = [
            square for square in table.board.squares if wanted in (str(square.position), name_of(square).casefold())
        ]
        if not (found := exact or [square for square in table.board.squares if wanted in name_of(square).casefold()]):
            raise ClientError(tr("No square is called '{name}'.", name=typed))
        for square in found:
            scene.show_square(self._console, square, table.state)

    def _players(self, _: str) -> None:
        table = self._game.table
        scene.show_players(self._console, table)
        scene.show_holdings(self._console, table)
        guests = listed(table.guests) if table.guests else msg("nobody")
        self._console.explain(tr("Connected from elsewhere: {guests}.", guests=guests))

    async def _log(self, argument: str) -> None:
        shown = self._oldest_shown if argument.lower() == "back" else None

        def unseen() -> list[Event]:
            return [event for event in takewhile(lambda each: each is not shown, self._game.log) if event.get("text")]

        try:
            while len(unseen()) < LOG_LINES and await self._game.fetch_earlier():
                pass
        except USER_ERRORS as error:
            raise ClientError(explain(error)) from None
        if not (events := unseen()[-LOG_LINES:]):
            raise ClientError(tr("That is the start of the game."))
        self._oldest_shown = events[0]
        scene.show_events(self._console, events, self._game.table)

    async def _review(self, _: str) -> None:
        try:
            with suppress(Back):
                await self._show_review(await records.fetch(self._game.link))
        except USER_ERRORS as error:
            self._console.explain(explain(error))

    async def _dice(self, _: str) -> None:
        self._console.explain((await fetch_verdict(self._game.link)).text)

    def _say(self, text: str) -> None:
        if self._game.table.can_chat and not (self._game.table.seats or self._game.chat_name):
            raise ClientError(tr("First say who you are, with /name and your name."))
        self._game.chat(text)

    def _name(self, typed: str) -> None:
        self._game.chat_name = valid_name(typed)
        self._console.explain(tr("You chat as {name}.", name=self._game.chat_name))

    def _rules(self, _: str) -> None:
        table = self._game.table
        self._console.explain("", *table.rules.splitlines(), "", tr("In this game"), "; ".join(table.settings))

    def _key(self, _: str) -> None:
        if not self._game.table.seats:
            raise ClientError(tr("You are watching, so you have no seat key."))
        self._console.explain(*self._game.seat_keys)

    def _leave(self, _: str) -> None:
        raise Back
