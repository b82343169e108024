"""The standing menu: its options for whoever must answer, and what is going on for everyone else."""

from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.geometry import Region
from textual.message import Message
from textual.widgets import Static

from minipoly_client.fullscreen.art.words import literal
from minipoly_client.fullscreen.controls.choices import Choices, Entry
from minipoly_client.fullscreen.controls.dialogs import Frame
from minipoly_client.fullscreen.controls.guard import TOO_QUICK
from minipoly_client.fullscreen.table.plan import place
from minipoly_client.view import known_options
from minipoly_shared.menu import Menu, Option

MOST_IN_SIGHT = 8  # Options. More than these scroll.
PADDING = 2  # Of an option, on both sides together.

ROUTINE = frozenset({"roll", "end"})
"""The options that spend nothing and give nothing up, so any press of a key may choose them."""


@dataclass(frozen=True)
class _Answer:
    menu: Menu
    option: Option


@dataclass(frozen=True)
class _Open:
    group: str | None


class MenuPanel(Frame):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,left,backspace", "back", show=False)]

    @dataclass
    class Chosen(Message):
        menu: Menu
        option: Option

    def __init__(self) -> None:
        super().__init__()
        self.menu: Menu | None = None
        self._group: str | None = None
        self._question = Static(markup=False)
        self.question_box = VerticalScroll(self._question, can_focus=False)
        self._choices = Choices()
        self._home = Region()
        self._heading, self._text = Text(), Text()

    def compose(self) -> ComposeResult:
        yield self.question_box
        yield self._choices

    def fit(self, home: Region) -> None:
        """Takes its place, and grows upward from there while a long question needs the room."""
        self._home = home
        margin = self._choices.number_width + PADDING
        width = max(home.width - self.styles.gutter.width, margin + 1)
        labels = [label for label, _ in self._choices.entries[:MOST_IN_SIGHT]]
        options = sum(len(label.wrap(self.app.console, width - margin)) for label in labels)
        wanted = len(self._text.wrap(self.app.console, width)) + options + self.styles.gutter.height
        height = max(min(wanted, home.bottom - 1), home.height) if self.menu else home.height
        place(self, Region(home.x, home.bottom - height, home.width, height))
        self.question_box.styles.max_height = max(height - 2 - min(options, 3), 1)

    def ask(self, title: Text, menu: Menu) -> None:
        """Offers a menu. Shown again, it keeps its highlight and its open group."""
        if self.menu and self.menu.id == menu.id:
            return
        self.menu = menu
        self._head(title, [literal(menu.prompt, "bold"), *map(literal, menu.details)])
        self._open(None)

    def tell(self, title: Text, lines: list[Text]) -> None:
        """Shows that there is nothing to answer."""
        if self.menu is None and (title, Text("\n").join(lines)) == (self._heading, self._text):
            return
        self.menu = None
        self._head(title, lines)
        self._choices.offer(())
        self.fit(self._home)

    def action_back(self) -> None:
        if self._group is not None:
            self._open(None)

    def on_choices_picked(self, picked: Choices.Picked) -> None:
        picked.stop()
        match picked.value:
            case _Answer(menu, option) if picked.deliberate or option.id in ROUTINE:
                self.post_message(self.Chosen(menu, option))
            case _Open(group) if picked.deliberate:
                self._open(group)
            case _:
                self.border_subtitle = literal(TOO_QUICK)

    def _head(self, title: Text, lines: list[Text]) -> None:
        self._heading = title
        self.border_title, self.border_subtitle = title, None
        self._text = Text("\n").join(lines)
        self._question.update(self._text)
        self.question_box.scroll_home(animate=False)
        self.set_class(self.menu is not None, "asking")

    def _open(self, group: str | None) -> None:
        if self.menu is None:
            return
        self._group = group
        entries = _entries(self.menu, group)
        safe = _Answer(self.menu, option) if (option := self.menu.option(self.menu.default)) else None
        values = [value for _, value in entries]
        fallback = values.index(_Open(option.group)) if option and _Open(option.group) in values else 0
        self._choices.offer(entries, values.index(safe) if safe in values else fallback)
        self.border_subtitle = literal(self._choices.hint("Esc goes back" if group else ""))
        self.fit(self._home)


def _entries(menu: Menu, group: str | None) -> list[Entry]:
    """The options of one group, or else the ungrouped options with one entry for each group."""
    entries: list[Entry] = []
    for option in known_options(menu):
        if option.group == group:
            entries.append((literal(option.label + "…" * bool(option.fields)), _Answer(menu, option)))
        elif group is None and option.group and all(value != _Open(option.group) for _, value in entries):
            entries.append((literal(f"{option.group} ▸"), _Open(option.group)))
    return entries
