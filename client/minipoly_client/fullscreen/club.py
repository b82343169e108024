"""A club's page, with its menu beside its standings, and the screen that shows a link as a QR code."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from minipoly_client.core.frontend import ClubPage, first_of
from minipoly_client.fullscreen.art import pixels
from minipoly_client.fullscreen.art.styles import GOLD, MUTED, literal
from minipoly_client.fullscreen.widgets.dialogs import Frame
from minipoly_client.fullscreen.widgets.lists import Choices, Entry
from minipoly_client.text import tr

TEXT_WIDTH = 30  # The least that the words beside a QR code need.


class ClubScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "leave", show=False)]

    def __init__(self) -> None:
        super().__init__()
        self._heading, self._standings, self._choices = Static(id="heading"), Static(), Choices()
        self._menu = Frame("", tr("Esc goes back"), self._choices, classes="menu")
        self._answers: list[tuple[str, str]] = []
        self._picked: asyncio.Queue[str | None] = asyncio.Queue()

    def compose(self) -> ComposeResult:
        yield self._heading
        yield Horizontal(self._menu, Frame(tr("Standings"), "", self._standings, classes="standings"))

    async def follow(self, page: ClubPage, changed: Callable[[], Awaitable[ClubPage]]) -> str | None:
        """Returns the id of the answer, or None for Escape."""

        async def keep_up() -> None:
            while True:
                self._show(await changed())

        self._picked = asyncio.Queue()
        self._show(page)
        self._choices.focus()
        return await first_of(self._picked.get(), keep_up())

    def _show(self, page: ClubPage) -> None:
        first, *others = page.lines
        title = Text("  ").join([literal(page.title, f"bold {GOLD}"), literal(first)])
        self._heading.update(Text("\n").join([title, *(literal(line, MUTED) for line in others)]))
        rows = [literal(row, "" if at else MUTED) for at, row in enumerate(page.standings)]
        self._standings.update(Text("\n").join(rows))
        if page.answers != self._answers:
            at = self._choices.highlighted  # It stays on its answer, so that Enter does what the user saw.
            highlighted, self._answers = None if at is None else self._answers[at][1], page.answers
            self._choices.offer([Entry(literal(label), key) for label, key in page.answers], highlighted)

    def on_choices_picked(self, picked: Choices.Picked) -> None:
        self._picked.put_nowait(picked.value)

    def action_leave(self) -> None:
        self._picked.put_nowait(None)


class LinkScreen(Screen[None]):
    """It has no frame, since at 80x24 a QR code with a key in it needs every line."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter,q", "dismiss", show=False),
        Binding("y", "copy", show=False),
    ]

    def __init__(self, title: str, link: str, lines: list[str]) -> None:
        super().__init__()
        self._link, self._code = link, pixels.qr_code(link) or Text()
        self._picture = Static(self._code, id="qr")
        self._no_room = Static(literal(tr("A larger window shows a QR code."), MUTED))
        hint = literal(tr("y copies the link · Esc goes back"), MUTED)
        self._text = Static(Text("\n").join([literal(title, f"bold {GOLD}"), hint, *map(literal, lines)]))

    def compose(self) -> ComposeResult:
        yield Static(literal(self._link, f"bold {GOLD}"))
        yield Horizontal(self._picture, VerticalScroll(self._text, self._no_room))

    def on_resize(self) -> None:
        """The code is shown whole or not at all, since part of one would not scan."""
        lines, (width, height) = self._code.split(), self.size
        link_lines = -(-len(self._link) // width)
        fits = lines[0].cell_len + TEXT_WIDTH <= width and len(lines) + link_lines <= height
        self._picture.display, self._no_room.display = fits, not fits

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._link)
        self.notify(tr("Sent to your terminal's clipboard: {link}", link=self._link), markup=False)
