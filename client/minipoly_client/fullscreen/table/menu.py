"""The panel with the standing menu for whoever must answer it, and what is going on for everyone else."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.geometry import Region, clamp
from textual.widgets import Static

from minipoly_client.core.table import drawable
from minipoly_client.fullscreen.art.styles import literal
from minipoly_client.fullscreen.table.plan import place
from minipoly_client.fullscreen.widgets.dialogs import Frame
from minipoly_client.fullscreen.widgets.hints import KeyHints
from minipoly_client.fullscreen.widgets.lists import Choices, Entry
from minipoly_client.text import label_of, render, render_all
from minipoly_shared.menu import Menu

MOST_IN_SIGHT = 8  # Options. More than these scroll.
OPTIONS_SHARE = 2 / 3  # The most that they take of the panel at its tallest, whatever the text above them.
PADDING = 2  # Of an option, on both sides together.

ROUTINE_KINDS = ("roll", "end")
"""Menus whose default spends nothing and gives nothing up, so that any press of a key may choose it."""


class MenuPanel(Frame):
    """A pick bubbles up with the menu and the option as its value."""

    def __init__(self) -> None:
        super().__init__()
        self._menu: Menu | None = None
        self._question, self._keys = Static(markup=False), KeyHints()
        self.question_box = VerticalScroll(self._question, self._keys, can_focus=False)
        self._choices = Choices()
        self._home = Region()
        self._heading, self._text = Text(), Text()

    def compose(self) -> ComposeResult:
        yield self.question_box
        yield self._choices

    def fit(self, home: Region) -> None:
        """Takes its place, and grows upward from there while a long text needs the room.

        The keys and the options stand at its foot, so that a notice that comes or goes moves none under the mouse.
        """
        self._home = home
        border, margin = self.styles.gutter, self._choices.number_width + PADDING
        width, tallest = max(home.width - border.width, margin + 1), max(home.bottom - 1, home.height)
        labels = [self._rows(entry.label, width - margin) for entry in self._choices.entries]
        options = min(sum(labels[:MOST_IN_SIGHT]), max(int((tallest - border.height) * OPTIONS_SHARE), 1))
        wanted = border.height + sum(self._rows(text, width) for text in [self._text, *self._keys.lines]) + options
        height = clamp(wanted, home.height, tallest)
        place(self, Region(home.x, home.bottom - height, home.width, height))
        self._keys.styles.margin = (max(height - wanted, 0), 0, 0, 0)
        self._choices.styles.height = options
        # Left to itself, a scrollbar stays once it has come, since the column that it takes can make a line wrap.
        self.question_box.styles.overflow_y = "auto" if wanted > height else "hidden"
        self._choices.styles.overflow_y = "auto" if sum(labels) > options else "hidden"

    def show(self, title: Text, lines: list[Text], keys: Sequence[Text] = (), menu: Menu | None = None) -> None:
        """The lines go under any menu's question. Shown again, a menu keeps its highlight and its open group."""
        if menu:
            details = (literal(line) for line in render_all(menu.details, menu.details_i18n))
            lines = [literal(render(menu.prompt, menu.prompt_i18n), "bold"), *details, *lines]
        text, is_new = Text("\n").join(lines), (menu and menu.id) != (self._menu and self._menu.id)
        has_new_keys = [*keys] != self._keys.lines
        if is_new:
            self._menu = menu
            self._choices.offer(_entries(menu) if menu else (), menu and (menu, menu.option(menu.default)))
            self.set_class(menu is not None, "asking")
        if is_new or has_new_keys:  # New options move the keys, which stand on top of them.
            self._keys.show([*keys])
            self.border_subtitle = literal(self._choices.hint)
        if is_new or has_new_keys or (title, text) != (self._heading, self._text):
            self.border_title = self._heading = title
            self._question.update(text)
            self._text, self._question.display = text, bool(text)
            if is_new or not menu:  # Whoever is reading a long question keeps their place.
                self.question_box.scroll_home(animate=False)
            self.fit(self._home)

    def _rows(self, text: Text, width: int) -> int:
        return len(text.wrap(self.app.console, width)) if text else 0

    def on_click(self) -> None:
        """Takes the keyboard back from the chat."""
        self._choices.focus()

    def on_choices_hinted(self, hinted: Choices.Hinted) -> None:
        self.fit(self._home)


def _entries(menu: Menu) -> list[Entry]:
    return [
        Entry(
            literal(label_of(option) + "…" * bool(option.fields)),
            (menu, option),
            guarded=not (menu.kind in ROUTINE_KINDS and option.id == menu.default),
            group=render(option.group),
        )
        for option in drawable(menu.options)
    ]
