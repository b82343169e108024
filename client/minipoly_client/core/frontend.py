"""What the flows need from a terminal. Plain mode and full-screen mode each implement it."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, replace
from inspect import isawaitable
from typing import NamedTuple, Protocol, TypeVar, overload

from minipoly_client.core.config import GameDraft
from minipoly_client.core.live import LiveGame
from minipoly_client.core.settings import number_in
from minipoly_client.errors import ClientError
from minipoly_client.launch import Launch
from minipoly_client.net.api import USER_ERRORS, explain
from minipoly_client.saved.records import Record
from minipoly_client.text import tr
from minipoly_shared.games import Ruleset

T = TypeVar("T")


class Back(Exception):
    """The user went back instead of answering."""


class Listing(NamedTuple):
    """Ready answers to a question: for each a label, and the line that it stands for."""

    caption: str
    answers: list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Question:
    """Asks for one line. After an answer that would not do, `typed` is that answer and `problem` says why."""

    title: str
    text: str = ""
    default: str = ""
    listing: Callable[[], Awaitable[Listing]] | None = None
    typed: str = ""
    problem: str = ""


class ClubPage(NamedTuple):
    """`lines` are sentences, and `standings` rows that must not be broken. Each answer is a label and its id."""

    title: str
    lines: list[str]
    standings: list[str]
    answers: list[tuple[str, str]]


class GameForm(Protocol):
    """Where the user sets up a new game. Each method may raise Back."""

    async def wants_guests(self) -> bool:
        """Whether it is known already that others will join over the network."""

    async def fill(self, rulesets: list[Ruleset]) -> GameDraft: ...

    async def correct(self, config: GameDraft, error: ClientError) -> GameDraft:
        """Shows the error at its `field`, and returns the next attempt. Raises the error if it has no such field."""


class Frontend(ABC):
    """A method that asks raises Back if the user goes back."""

    interactive = True  # False for a script, which cannot see what went wrong.
    guided = False  # Whether every way into a game is offered, and a mistyped argument is asked for again.

    @abstractmethod
    async def inform(self, text: str) -> None: ...

    @abstractmethod
    def announce(self, text: str) -> None:
        """Shows news, whatever the user is doing, and without interrupting that."""

    @abstractmethod
    def farewell(self, text: str) -> None:
        """Says how things were left, without waiting for it to be read."""

    @abstractmethod
    async def pick(self, title: str, answers: Sequence[tuple[str, T]], text: str = "", risky: Collection[T] = ()) -> T:
        """Returns the value beside the chosen label. A slip of the finger must not choose a `risky` one."""

    @abstractmethod
    async def ask(self, question: Question) -> str: ...

    @abstractmethod
    def game_form(self, launch: Launch, *, hosting: bool) -> GameForm: ...

    @abstractmethod
    async def show_table(self, game: LiveGame) -> bool:
        """Returns when the user leaves the connected game, with whether they go on to the next one."""

    @abstractmethod
    async def replay(self, record: Record) -> None: ...

    @abstractmethod
    async def review(self, record: Record) -> None: ...

    @abstractmethod
    async def show_club(self, page: ClubPage, changed: Callable[[], Awaitable[ClubPage]]) -> str:
        """Returns the id of the chosen answer. Meanwhile it shows each page that `changed` brings."""

    @abstractmethod
    async def show_rows(self, title: str, rows: list[str]) -> None:
        """A table or a chart, whose spaces matter."""

    @abstractmethod
    async def show_paragraphs(self, title: str, paragraphs: list[str]) -> None: ...

    @abstractmethod
    async def show_link(self, title: str, link: str, lines: list[str]) -> None:
        """With a QR code, if there is room for one."""

    async def keep_serving(self, wanted: Callable[[], Awaitable[bool]], left: Callable[[], Awaitable[None]]) -> bool:
        """Returns whether the server stays up after its host leaves the table. `wanted` asks the host."""
        return await wanted()

    async def confirm(self, title: str, text: str, yes: str) -> None:
        """Raises Back unless the user agrees."""
        if not await self.pick(title, [(yes, True), (tr("Back"), False)], text, risky=[True]):
            raise Back

    @overload
    async def ask_until(self, question: Question, attempt: Callable[[str], Awaitable[T]]) -> T: ...

    @overload
    async def ask_until(self, question: Question, attempt: Callable[[str], T]) -> T: ...

    async def ask_until(self, question: Question, attempt: Callable[[str], Awaitable[T] | T]) -> T:
        """Asks until `attempt` takes the answer without an error for the user."""
        while True:
            typed = await self.ask(question)
            try:
                return await taken if isawaitable(taken := attempt(typed)) else taken
            except USER_ERRORS as error:
                question = replace(question, typed=typed, problem=explain(error))

    async def number(self, question: str, least: int, most: int, text: str = "") -> int:
        if least >= most:
            return least
        title = tr("{question} ({least} to {most})", question=question, least=least, most=most)
        return await self.ask_until(Question(title, text), lambda typed: number_in(typed, least, most))


async def first_of(*awaitables: Awaitable[T]) -> T:
    """The result of whichever finishes first. The others are cancelled."""
    tasks = [asyncio.ensure_future(each) for each in awaitables]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return done.pop().result()
    finally:
        for each in tasks:
            each.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
