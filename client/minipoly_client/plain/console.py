"""Saying things, and asking until the answer will do."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Sequence
from typing import TypeVar

from minipoly_client.plain.keyboard import Keyboard, LineEditor
from minipoly_client.plain.output import put
from minipoly_client.settings import whole_number
from minipoly_client.shapes import token
from minipoly_client.trouble import Trouble
from minipoly_shared.text import printable

T = TypeVar("T")

BACK, HELP, LEAVE = "/back", "/help", "/leave"
SYNONYMS = {"/quit": LEAVE, "/exit": LEAVE}
MENU_LINES = 7  # A turn's usual menu, with its heading and its prompt.


class Back(Exception):
    """The user typed /back or /leave instead of an answer."""


def numbered(labels: Sequence[str]) -> list[str]:
    return [f"{number}. {label}" for number, label in enumerate(labels, start=1)]


def choose_prompt(count: int) -> str:
    return "Choose 1:" if count == 1 else f"Choose 1-{count}:"


def menu_index(typed: str, count: int) -> int:
    """Which of a menu's options was typed, counted from 0."""
    return number_in(typed.removesuffix("."), 1, count) - 1


def number_in(typed: str, least: int, most: int) -> int:
    try:
        return whole_number(typed, least, most)
    except ValueError:
        raise Trouble(f"Please type {least if least == most else f'a number from {least} to {most}'}.") from None


class Console:
    """`at_terminal` tells a person, who can type at any time, from a script, whose lines wait for a menu."""

    def __init__(self, *, bell: bool) -> None:
        self.at_terminal = bool(sys.stdin) and sys.stdin.isatty()
        self.interrupted = False  # Whether Ctrl-C is why the running task was cancelled.
        self._on_screen = sys.stdout.isatty()
        self._bell = bell and self._on_screen
        editable = self.at_terminal and self._on_screen and sys.platform != "win32"
        self.keyboard = LineEditor() if editable else Keyboard()
        self.ascii_only = not sys.stdout.encoding.lower().startswith("utf")
        self._lines_pinned = 0

    @property
    def width(self) -> int:
        return shutil.get_terminal_size().columns if self._on_screen else 80

    @property
    def height(self) -> int:
        return shutil.get_terminal_size().lines if self._on_screen else sys.maxsize

    @property
    def room(self) -> int:
        """How many more lines fit on the screen before what was said since `pin` starts to scroll away."""
        return self.height - self._lines_pinned

    def pin(self) -> None:
        self._lines_pinned = 0

    def symbol(self, seat: int) -> str:
        return token(seat, ascii_only=self.ascii_only)

    def showable(self, text: str) -> str:
        """The text as this console will show it, so that it can be measured."""
        return text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)

    def say(self, *lines: str) -> None:
        if lines:
            self._lines_pinned += len(lines)
            self.keyboard.write("\n".join(map(printable, lines)))

    def explain(self, *paragraphs: str) -> None:
        """Says longer text, broken between words to fit a screen. A link is never broken."""
        wrapper = textwrap.TextWrapper(min(self.width, 100) - 1, break_long_words=False, break_on_hyphens=False)
        for paragraph in paragraphs:
            wrapper.subsequent_indent = "    " if paragraph.startswith("  ") else ""
            self.say(*(self._on_screen and wrapper.wrap(paragraph)) or [paragraph])

    def ring(self) -> None:
        if self._bell:
            put("\a")

    def begin_menu(self) -> None:
        """At a terminal, a number that was typed before its menu appeared answers nothing."""
        if self.at_terminal:
            self.keyboard.drop_typed_ahead()

    async def ask(self, prompt: str, understand: Callable[[str], T]) -> T:
        """Asks until `understand` takes the line, which it refuses by raising Trouble."""
        while True:
            self.keyboard.prompt(printable(prompt))
            try:
                await self.keyboard.wait()
            finally:
                self.keyboard.prompt("")
            line = self.keyboard.take()
            if line.lower() in (BACK, LEAVE, *SYNONYMS):
                raise Back
            if line.lower() == HELP:
                self.explain(f"Type your answer and press Enter, or type {BACK} to go back.")
                continue
            try:
                return understand(line)
            except Trouble as trouble:
                self.explain(str(trouble))

    async def pick(self, title: str, options: Sequence[tuple[str, T]]) -> T:
        """Shows a numbered menu of labels, and returns the value that goes with the chosen one."""
        self.begin_menu()
        self.explain("", title)
        self.say(*numbered([label for label, _ in options]))
        return options[await self.ask(choose_prompt(len(options)), lambda line: menu_index(line, len(options)))][1]

    async def number(self, question: str, least: int, most: int) -> int:
        if least >= most:
            return least
        return await self.ask(f"{question} ({least} to {most})", lambda line: number_in(line, least, most))
