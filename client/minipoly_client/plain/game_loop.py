"""The loop of one live game: news from the server on one side, and lines from the player on the other."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

from minipoly_client.core.frontend import Back
from minipoly_client.core.live import Changed, LiveGame, News
from minipoly_client.core.proof import Verdict, fetch_verdict
from minipoly_client.core.table import SeatControl, drawable
from minipoly_client.errors import ClientError
from minipoly_client.plain.commands import Commands
from minipoly_client.plain.console import BACK, MENU_LINES, Console
from minipoly_client.plain.controls import ControlPrompts
from minipoly_client.plain.menu import MenuPrompt, Subject
from minipoly_client.plain.narrator import Narrator
from minipoly_client.plain.streams import EndOfInput
from minipoly_client.saved.records import Record
from minipoly_client.text import tr
from minipoly_shared.errors import Refusal
from minipoly_shared.menu import Choice, Menu, Option

_OPTIONS_AFTERWARDS = [
    Option("rematch", tr("Play a rematch")),
    Option("leave", tr("Leave")),
    Option("review", tr("See how the game was won")),
]
_AFTERWARDS = Menu(id="afterwards", seat=0, prompt="", default="leave", options=_OPTIONS_AFTERWARDS)
_AFTER_WATCHING = replace(_AFTERWARDS, options=[Option("watch", tr("Watch the rematch")), *_OPTIONS_AFTERWARDS[1:]])


class GameLoop:
    def __init__(self, console: Console, game: LiveGame, review: Callable[[Record], Awaitable[None]]) -> None:
        self._console, self._keyboard, self._game = console, console.keyboard, game
        self._narrator = Narrator(console, game)
        self._controls = ControlPrompts(console, game)
        self._commands = Commands(console, game, self._controls, review)
        self._prompts: dict[str, MenuPrompt] = {}  # The latest, by its menu's id. It outlives a refused answer.
        self._asking: MenuPrompt | None = None
        self._menu_in_view = True
        self._awaits_server = True
        self._rematch: SeatControl | None = None
        self._may_follow = False  # Whether a spectator is asked along to a rematch, once there is one.
        self._rematch_accepted = False

    async def run(self) -> bool:
        """After Ctrl-C or the end of input it returns, so that the player can take leave, and sets `ending`."""
        try:
            await self._loop_until(lambda: self._game.table.state.status == "finished")
            verdict = await fetch_verdict(self._game.link)
            if self._console.at_terminal:
                return await self._offer_rematch(verdict)
            self._console.explain(verdict.text)
        except Back:  # The player leaves the table, and keeps the seat.
            pass
        except (EndOfInput, asyncio.CancelledError) as ending:
            if not (isinstance(ending, EndOfInput) or self._console.interrupted):
                raise
            self._console.ending = ending
        return False

    async def _offer_rematch(self, verdict: Verdict) -> bool:
        """Asks, while the chat goes on."""
        await self._game.fetch_controls()
        self._rematch = next((each for each in self._game.table.controls if each.opens_next_game), None)
        self._may_follow = self._game.table.game.hosted and not self._game.table.seats
        if not (self._rematch or self._may_follow):
            advice = tr("To see how the game was won: minipoly review {link}", link=str(self._game.link))
            self._console.explain(verdict.text, advice)
            return False
        self._console.explain(verdict.brief, tr("/dice has the details, and /review shows how the game was won."))
        if self._may_follow and not self._game.table.state.next_game:
            self._console.explain(tr("Stay to see whether there is a rematch, or type /leave."))
        self._ask()
        await self._loop_until(lambda: self._rematch_accepted)
        return self._rematch_accepted

    async def _loop_until(self, done: Callable[[], bool]) -> None:
        try:
            while self._awaits_server or not done():
                self._keyboard.prompt(self._prompt)
                if (line := await self._next_line()) is not None:
                    await self._try(line)
        finally:
            self._keyboard.prompt("")

    @property
    def _menu(self) -> Menu | None:
        if self._may_follow and self._game.table.state.next_game and not self._rematch_accepted:
            return _AFTER_WATCHING
        offers_rematch = self._rematch and not (self._game.pending or self._rematch_accepted)
        return _AFTERWARDS if offers_rematch else self._game.my_menu

    @property
    def _prompt(self) -> str:
        if self._controls.menu:
            return self._controls.menu.prompt
        if not self._asking:
            return ""
        return self._asking.prompt if self._menu_in_view else tr("Enter shows the menu again:")

    @property
    def _listening(self) -> bool:
        """A script's lines are read only while there is something for it to answer."""
        taken_over = self._game.table.on_autopilot and not self._controls.asked_for_autopilot
        has_question = bool(self._asking or self._controls.menu or taken_over)
        return self._console.at_terminal or (has_question and not (self._awaits_server or self._game.pending))

    async def _next_line(self) -> str | None:
        """Waits for whichever comes first. News and the clock are dealt with here, and give None."""
        news = asyncio.create_task(self._game.next())
        waits = [news, asyncio.create_task(self._keyboard.wait())] if self._listening else [news]
        try:
            await asyncio.wait(waits, timeout=self._narrator.next_alarm(), return_when=asyncio.FIRST_COMPLETED)
        finally:
            for each in waits:
                each.cancel()
        line = None
        if news.done():
            self._hear(news.result())
        elif self._listening and self._keyboard.has_line:
            line = self._keyboard.take()
        self._narrator.watch_clock()
        return line

    def _hear(self, news: News) -> None:
        if isinstance(news, SeatControl) and news.opens_next_game:
            self._rematch_accepted = True
        if not (self._menu and self._menu.id in self._prompts):
            self._asking = None
            self._keyboard.prompt(self._prompt)
        self._narrator.narrate(news)
        self._controls.follow()
        if isinstance(news, Changed | Refusal | SeatControl):
            self._awaits_server = False
        reconnected = isinstance(news, Changed) and news.connected
        if not self._awaits_server and (not self._asking or (reconnected and self._may_repeat)):
            self._ask()

    def _ask(self) -> None:
        """Shows the menu, if there is one. It takes the place of the list of controls, but waits for their fields."""
        if not (menu := self._menu) or (self._controls.menu and self._controls.menu.chosen):
            return
        subjects = {
            each.id: Subject(self._game, menu.seat, each) for each in menu.options if menu is self._game.my_menu
        }
        self._asking = self._prompts.get(menu.id) or MenuPrompt(self._console, drawable(menu.options), subjects)
        self._prompts, self._menu_in_view = {menu.id: self._asking}, True
        self._controls.close_list()
        self._console.begin_menu()
        self._console.say("")
        if menu.id != _AFTERWARDS.id:
            self._narrator.introduce(menu)
        self._asking.show()

    async def _try(self, line: str) -> None:
        self._console.pin()
        sent = self._game.actions_sent
        try:
            aside = await self._handle(line)
        except ClientError as error:
            self._console.explain(str(error))
            return
        if self._game.actions_sent > sent:
            self._awaits_server = True
            if self._game.table.outage:
                self._console.say(tr("That will be sent when the connection is back."))
        elif aside and not self._controls.menu and (self._may_repeat or not self._asking):
            self._menu_in_view = self._console.room >= MENU_LINES  # Or it would push away what was asked for.
            if self._menu_in_view or not self._asking:
                self._ask()

    async def _handle(self, line: str) -> bool:
        """Returns whether the line had nothing to do with the game's menu."""
        table, answers = self._game.table, self._controls.menu or self._asking
        list_was_replaced, self._controls.list_was_replaced = self._controls.list_was_replaced, False
        if list_was_replaced and line[:1].isdigit():
            raise ClientError(tr("The list changed while it was open, so that number was not used. Choose again."))
        if line == "?" or (line.startswith("/") and not (answers and line.lower() == BACK)):
            await self._commands.run(line)
            return True
        if self._controls.menu:
            self._controls.answer(line)
            return True
        if self._asking and not (line or self._menu_in_view):
            self._ask()
        elif self._asking:
            self._menu_in_view = True
            was_chosen = self._asking.chosen and line.lower() != BACK
            if choice := self._asking.answer(line):
                await self._choose(choice)
            elif was_chosen and not self._asking.chosen and self._console.at_terminal:  # They did not confirm it.
                self._asking.show()
        elif table.on_autopilot:
            self._game.take_back()
        elif line:
            hint = tr("There is no menu for you now: /say chats, and /help lists the rest.")
            raise ClientError(f"{table.waiting_message} {hint}".strip())
        return False

    async def _choose(self, choice: Choice) -> None:
        self._asking = None
        if menu := self._game.my_menu:
            self._game.choose(menu, choice.option, choice.args)
        elif self._rematch and choice.option == "rematch":
            self._game.use(self._rematch)
        elif choice.option == "watch":
            self._rematch_accepted = True
        elif choice.option == "review":
            await self._commands.run("/review")
            self._ask()
        else:
            raise Back

    @property
    def _may_repeat(self) -> bool:
        """Whether a person can be shown the menu again: it would confuse a script, and undo a half-made trade."""
        return self._console.at_terminal and not (self._asking and self._asking.chosen)
