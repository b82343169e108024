"""The loop of one live game: news from the server on one side, and lines from the player on the other."""

import asyncio

from minipoly_client.plain.console import BACK, MENU_LINES, Console, choose_prompt, menu_index, numbered
from minipoly_client.plain.narrator import Narrator
from minipoly_client.plain.question import Question
from minipoly_client.plain.words import Words
from minipoly_client.session import Session
from minipoly_client.trouble import Trouble
from minipoly_client.view import Changed, News, View
from minipoly_client.wording import name_of
from minipoly_shared.messages import Error

AFTERWARDS = ("Play a rematch", "Leave")


class Sitting:
    """Use within the view's `async with`. Its methods raise Leave or EndOfInput if the player goes."""

    def __init__(self, console: Console, session: Session, view: View) -> None:
        self._console = console
        self._keyboard = console.keyboard
        self._view = view
        self._narrator = Narrator(console, session, view)
        self._words = Words(console, view, self._narrator)
        self._question: Question | None = None  # The latest, which is kept in case its answer is refused.
        self._asking = False
        self._menu_in_view = True
        self._awaits_server = True

    async def play(self) -> None:
        """Returns when the game is over, and its result has been shown."""
        while self._awaits_server or self._view.state.status != "finished":
            self._keyboard.prompt(self._prompt)
            if (line := await self._next_line()) is not None:
                self._try(line)
        self._keyboard.prompt("")

    async def wants_rematch(self) -> bool:
        """Asks, while the chat goes on."""
        self._console.begin_menu()
        self._console.say("", *numbered(AFTERWARDS))
        while True:
            self._keyboard.prompt(choose_prompt(len(AFTERWARDS)))
            if (line := await self._next_line()) is None:
                continue
            if line.startswith("/"):
                self._try(line)
                continue
            try:
                return menu_index(line, len(AFTERWARDS)) == 0
            except Trouble as trouble:
                self._console.explain(str(trouble))

    @property
    def _prompt(self) -> str:
        if not (self._question and self._asking):
            return ""
        return self._question.prompt if self._menu_in_view else "Enter shows the menu again:"

    @property
    def _listening(self) -> bool:
        """A script's lines are read only while there is something for it to answer."""
        taken_over = bool(self._view.on_autopilot) and not self._words.asked_for_autopilot
        return self._console.at_terminal or ((self._asking or taken_over) and not self._awaits_server)

    async def _next_line(self) -> str | None:
        """Waits for whichever comes first. News and the clock are dealt with here, and give None."""
        news = asyncio.create_task(self._view.next())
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
        menu = self._view.my_menu
        standing = self._question if menu and self._question and self._question.menu.id == menu.id else None
        if not standing:
            self._asking = False
            self._keyboard.prompt("")
        self._narrator.tell(news)
        if isinstance(news, Changed | Error):
            self._awaits_server = False
            if menu and (not self._asking or (isinstance(news, Changed) and news.connected and self._may_repeat)):
                self._ask(standing or Question(self._console, menu))

    def _ask(self, question: Question) -> None:
        self._question, self._asking, self._menu_in_view = question, True, True
        self._console.begin_menu()
        self._narrator.introduce(question.menu)
        question.show()

    def _try(self, line: str) -> None:
        self._console.pin()
        try:
            self._obey(line)
        except Trouble as trouble:
            self._console.explain(str(trouble))

    def _obey(self, line: str) -> None:
        view = self._view
        question = self._question if self._asking else None
        if line == "?" or (line.startswith("/") and not (question and line.lower() == BACK)):
            self._obey_word(line, question)
        elif question and not (line or self._menu_in_view):
            self._ask(question)
        elif question:
            self._menu_in_view = True
            if choice := question.answer(line):
                self._asking = False
                view.choose(question.menu, choice.option, choice.args)
                self._mention_delay()
        elif view.on_autopilot:
            self._awaits_server = True
            view.take_back()
        elif line:
            menu = view.state.menu
            waiting = f" (waiting for {name_of(view.state, menu.seat)})" if menu and menu.seat not in view.seats else ""
            raise Trouble(f"There is no menu for you now{waiting}: /say chats, and /help lists the rest.")

    def _obey_word(self, line: str, question: Question | None) -> None:
        self._awaits_server = self._words.obey(line).sends
        if self._awaits_server:
            self._mention_delay()
        elif question and self._may_repeat:
            self._menu_in_view = self._console.room >= MENU_LINES  # Or it would push away what was asked for.
            if self._menu_in_view:
                self._ask(question)

    def _mention_delay(self) -> None:
        if not self._view.online:
            self._console.say("That will be sent when the connection is back.")

    @property
    def _may_repeat(self) -> bool:
        """Whether a person can be shown the menu again: it would confuse a script, and undo a half-made trade."""
        return self._console.at_terminal and not (self._question and self._question.is_half_answered)
