"""Prints lines that fit the screen, and reads answers."""

import shutil
import sys
import textwrap

from minipoly_client.core.frontend import Back
from minipoly_client.core.settings import number_in
from minipoly_client.core.shapes import token
from minipoly_client.plain.streams import Keyboard, LineEditor, put
from minipoly_client.text import displayable, isolated, tr
from minipoly_shared.state import Player

BACK, HELP, LEAVE = "/back", "/help", "/leave"
SYNONYMS = {"/quit": LEAVE, "/exit": LEAVE}
MENU_LINES = 7  # A turn's usual menu, with its heading and its prompt.


def choose_prompt(count: int) -> str:
    return tr("Choose 1") if count == 1 else tr("Choose 1-{count}", count=count)


def menu_index(typed: str, count: int) -> int:
    """Which of a menu's options was typed, counted from 0."""
    return number_in(typed.removesuffix("."), 1, count) - 1


class Console:
    """`at_terminal` tells a person, who can type at any time, from a script, whose lines wait for a menu."""

    def __init__(self, *, bell: bool) -> None:
        self.at_terminal = bool(sys.stdin) and sys.stdin.isatty()
        self.interrupted = False  # Whether Ctrl-C is why the running task was cancelled.
        self.ending: BaseException | None = None  # Ctrl-C or the end of input, put off while the player takes leave.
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

    def badge(self, player: Player) -> str:
        return f"{self.symbol(player.seat)} {isolated(player.name)}"

    def showable(self, text: str) -> str:
        """The text as this console will show it, so that it can be measured."""
        return text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)

    def say(self, *lines: str) -> None:
        if lines:
            self._lines_pinned += len(lines)
            self.keyboard.write("\n".join(map(displayable, lines)))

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

    async def read(self, prompt: str) -> str:
        """The answer to a question outside a game. Raises Back for /back or /leave."""
        while True:
            self.keyboard.prompt(displayable(prompt))
            try:
                await self.keyboard.wait()
            finally:
                self.keyboard.prompt("")
            if (line := self.keyboard.take()).lower() in (BACK, LEAVE, *SYNONYMS):
                raise Back
            if line.lower() != HELP:
                return line
            self.explain(tr("Type your answer and press Enter, or type /back to go back."))
