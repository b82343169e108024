"""The main menu. It is the first thing drawn, so it imports little."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Vertical
from textual.screen import Screen
from textual.widgets import Static

from minipoly_client.core.shapes import token
from minipoly_client.fullscreen.art import pixels
from minipoly_client.fullscreen.art.styles import NIGHT, PAPER, PLAIN_BAND, key_hint, seat_colour, solid
from minipoly_client.fullscreen.widgets.canvas import Canvas
from minipoly_client.fullscreen.widgets.lists import Choices, Entry
from minipoly_client.launch import MAIN_MENU, QUICK_STARTS
from minipoly_client.text import say, tr

TAGLINE = tr("Roll, buy, build, and collect the rent.")
_BANDS = f"#b5743c {PLAIN_BAND} #7cc4e8 #d6589f #e08a2e {PLAIN_BAND} #d6453d #e8c93a #2f9e6e #3b74d1".split()
_TILE_WIDTH = 8
_QUICK_KEYS = dict(zip("cf", QUICK_STARTS, strict=True))


def street(first: int, width: int, height: int) -> Text:
    """A row of squares, for decoration."""
    bands, squares = Text(no_wrap=True, overflow="crop"), Text()
    for number in range(first, first + width // _TILE_WIDTH + 1):
        colour = _BANDS[number % len(_BANDS)]
        bands.append(" " * (_TILE_WIDTH - 1), solid(colour)).append("▕", f"{NIGHT} on {colour}")
        seat, empty = divmod(number, 3)
        piece = ("   ", f"on {PAPER}") if empty else (f" {token(seat)} ", solid(NIGHT, seat_colour(seat)))
        squares.append("  ", f"on {PAPER}").append(*piece).append("  ▕", f"{NIGHT} on {PAPER}")
    return bands[:width] + "\n" + squares[:width]


class Home(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q", "app.quit", show=False),
        *(Binding(key, f"start('{command}')", show=False) for key, command in _QUICK_KEYS.items()),
    ]

    def __init__(self, on_command: Callable[[str], None], *, open_for_choices: bool) -> None:
        super().__init__()
        self._choices = Choices([Entry(Text(say(label)), command) for command, label in MAIN_MENU.items()])
        self._note = Static(markup=False, id="note")
        hints = (key_hint(key, say(QUICK_STARTS[each]), f"start('{each}')") for key, each in _QUICK_KEYS.items())
        self._quick = Static(Text("      ").join(hints), id="quick")
        self._on_command, self._open = on_command, open_for_choices

    def compose(self) -> ComposeResult:
        yield Canvas("street", partial(street, 0))
        with Vertical():
            yield Center(Static(pixels.logo(large=True), id="logo"))
            yield self._note
            yield self._quick
            yield Center(self._choices)
        yield Canvas("street", partial(street, 13))

    def on_mount(self) -> None:
        self.open() if self._open else self.wait()

    def open(self, note: str = "") -> None:
        self._open = self._choices.visible = self._quick.visible = True
        self._note.update(Text(note or TAGLINE))
        self._choices.focus()

    def wait(self) -> None:
        self._open = self._choices.visible = self._quick.visible = False
        self._note.update(tr("One moment…"))

    async def on_choices_picked(self, picked: Choices.Picked) -> None:
        if picked.value == "exit":
            await self.app.action_quit()
        else:
            self.action_start(picked.value)

    def action_start(self, command: str) -> None:
        if self._open:
            self.wait()
            self._on_command(command)
