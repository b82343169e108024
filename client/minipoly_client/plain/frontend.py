"""The flows' questions, as lines and numbered menus."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from typing import TypeVar

from minipoly_client.core.frontend import Back, ClubPage, Frontend, GameForm, Question, first_of
from minipoly_client.core.live import LiveGame
from minipoly_client.core.playing import run_command
from minipoly_client.core.session import Session
from minipoly_client.launch import Launch
from minipoly_client.net.api import USER_ERRORS, explain
from minipoly_client.plain.console import Console, choose_prompt, menu_index
from minipoly_client.plain.game_loop import GameLoop
from minipoly_client.plain.new_game import Questionnaire
from minipoly_client.plain.replay import replay
from minipoly_client.plain.review import review
from minipoly_client.plain.streams import EndOfInput
from minipoly_client.saved.records import Record
from minipoly_client.text import isolated, tr

T = TypeVar("T")

LEAST_STANDINGS = 4


class Plain(Frontend):
    def __init__(self, console: Console) -> None:
        self.console = console
        self.interactive = console.at_terminal
        self.reached_a_game = False

    async def run(self, session: Session, command: str, typed: str | None = None) -> None:
        try:
            await run_command(self, session, command, typed)
        finally:
            if self.console.ending:
                raise self.console.ending

    async def inform(self, text: str) -> None:
        self.console.explain(text)

    def announce(self, text: str) -> None:
        self.console.explain(text)

    def farewell(self, text: str) -> None:
        self.console.explain("", text)

    async def pick(self, title: str, answers: Sequence[tuple[str, T]], text: str = "", risky: Collection[T] = ()) -> T:
        """No answer is risky here, since each needs its number and Enter after the menu has appeared."""
        console = self.console
        console.begin_menu()
        console.explain("", *title.splitlines(), *filter(None, [text]))
        console.say(*(f"{number}. {label}" for number, (label, _) in enumerate(answers, start=1)))
        question = Question(choose_prompt(len(answers)))
        return await self.ask_until(question, lambda line: answers[menu_index(line, len(answers))][1])

    async def ask(self, question: Question) -> str:
        console = self.console
        console.explain(*filter(None, [question.problem or question.text]))
        if question.listing and not question.problem:
            console.explain(tr("/list shows games to pick from, and /back goes back."))
        default = question.default if self.interactive else ""
        prompt = f"{question.title} [{isolated(default)}]:" if default else f"{question.title}:"
        line = await console.read(prompt)
        while question.listing and line.lower() == "/list":
            try:
                caption, answers = await question.listing()
            except USER_ERRORS as error:
                caption, answers = explain(error), []
            if answers:
                return await self.pick(caption, answers)
            console.explain(caption)
            line = await console.read(prompt)
        return line or default

    def game_form(self, launch: Launch, *, hosting: bool) -> GameForm:
        return Questionnaire(self, launch, hosting=hosting)

    async def show_table(self, game: LiveGame) -> bool:
        self.reached_a_game = True
        return await GameLoop(self.console, game, self.review).run()

    async def replay(self, record: Record) -> None:
        self.reached_a_game = True
        await replay(self, self.console, record)

    async def review(self, record: Record) -> None:
        self.reached_a_game = True
        while (seq := await review(self, self.console, record)) is not None:
            await replay(self, self.console, record, seq)

    async def show_club(self, page: ClubPage, changed: Callable[[], Awaitable[ClubPage]]) -> str:
        """It prints the page again only when its menu has changed. A script's menu never changes under it."""
        if self.console.ending:
            raise self.console.ending
        self.reached_a_game = True

        async def new_menu(old: ClubPage) -> ClubPage:
            while (new := await changed()).answers == old.answers:
                pass
            return new

        while True:
            room = self.console.height - len(page.answers) - len(page.lines) - 4  # The title, the prompt and gaps.
            self.console.say("", page.title, *page.standings[: max(room, LEAST_STANDINGS)])
            waits: list[Awaitable[str | ClubPage]] = [self.pick("\n".join(page.lines), page.answers)]
            if isinstance(news := await first_of(*waits, *[new_menu(page)] if self.interactive else []), str):
                return news
            page = news

    async def show_rows(self, title: str, rows: list[str]) -> None:
        self.console.say("", title, *rows)
        await self._let_read()

    async def show_paragraphs(self, title: str, paragraphs: list[str]) -> None:
        self.console.explain("", title, *paragraphs)
        await self._let_read()

    async def show_link(self, title: str, link: str, lines: list[str]) -> None:
        await self.show_paragraphs(title, [link, *lines])

    async def _let_read(self) -> None:
        """The next menu would scroll it away."""
        if self.interactive:
            with suppress(Back):
                await self.console.read(tr("Enter goes back:"))

    async def keep_serving(self, wanted: Callable[[], Awaitable[bool]], left: Callable[[], Awaitable[None]]) -> bool:
        """Plain mode has no menu to wait in, so it serves here: until the guests are gone, or Ctrl-C."""

        async def serve() -> None:
            with suppress(EndOfInput, Back):
                if await wanted():
                    self.console.explain(tr("Serving until the game is over and everyone has left, or until Ctrl-C."))
                    await asyncio.Event().wait()

        with suppress(*USER_ERRORS):
            await first_of(serve(), left())
        self.console.say(tr("Stopped serving."))
        return False
