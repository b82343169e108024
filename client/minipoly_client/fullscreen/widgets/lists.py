"""Lists: a plain one, a numbered one to choose from, and one to tick."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from rich.style import Style
from rich.table import Table
from rich.text import Text
from textual import events
from textual.actions import SkipAction
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.strip import Strip
from textual.widgets import OptionList

from minipoly_client.fullscreen.widgets.guard import TOO_QUICK, Guard
from minipoly_client.text import tr

DIGITS = tuple("0123456789")
MOST_FOR_ONE_KEY = 9
_SUBMENU = object()  # The value of an entry that opens its group.


class Listing(OptionList):
    """Reads no markup, and marks its highlight by reverse video, which a stylesheet cannot do to an OptionList."""

    def __init__(self, *rows: Text) -> None:
        super().__init__(*rows, markup=False, compact=True)

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        rows = {segment.style.meta.get("option") for segment in line if segment.style}
        if self.has_focus and self.highlighted is not None and self.highlighted in rows:
            return line.apply_style(Style(reverse=True))
        return line


class Entry(NamedTuple):
    """A key that was typed ahead or is held down cannot choose a `guarded` entry. A `group` is a submenu's title."""

    label: Text
    value: Any
    guarded: bool = False
    group: str = ""


class Choices(Listing):
    """In a short list a number chooses at once. In a long one it may have two digits, so it waits for Enter."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,left,backspace", "close_group", show=False)]

    @dataclass
    class Picked(Message):
        value: Any

    @dataclass
    class Hinted(Message):
        """The list has changed, or has refused a key. `hint` is for the frame around it, and may be empty."""

        hint: str

    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        super().__init__()
        self._guard = Guard()
        self._typed = self._group = ""
        self._has_picked = False
        self.offer(entries)

    @property
    def number_width(self) -> int:
        return len(f"{len(self.entries)}. ")

    def offer(self, entries: Sequence[Entry], safe: object = None) -> None:
        """The highlight starts on the entry whose value is `safe`, or else on the first that is not guarded.

        An open submenu stays open unless it was picked from. If it closes, a key may still be on its way to it, so
        every entry is guarded.
        """
        self._offered, self._safe, self._guards_all = entries, safe, bool(self._group)
        stays = not self._has_picked and any(entry.group == self._group for entry in entries)
        self._open(self._group if stays else "")

    def refresh_offer(self, entries: Sequence[Entry]) -> None:
        """Offers the entries unless they read as they did. A key meant for the old list then counts as too quick."""
        if [(each.label, each.group) for each in entries] != [(each.label, each.group) for each in self._offered]:
            self.offer(entries)

    def action_close_group(self) -> None:
        if not self._group:
            raise SkipAction  # The key goes on to whatever holds the list.
        self._open("")

    def on_focus(self, event: events.Focus) -> None:
        self._guard.press("enter", event.time)  # The Enter that closed a dialog may still be down.

    def on_key(self, event: events.Key) -> None:
        deliberate = self._guard.press(event.key, event.time)
        digits, self._typed = self._typed + event.key, ""
        if event.key == "enter":
            index = self.highlighted
        elif event.key in DIGITS:
            index = int(digits) - 1 if 1 <= int(digits) <= len(self.entries) else None
        else:
            return
        event.stop()
        if event.key in DIGITS and len(self.entries) > MOST_FOR_ONE_KEY:
            self.highlighted = index
            self._typed = digits if index is not None and len(digits) < len(str(len(self.entries))) else ""
        elif index is not None:
            self._guard.menu_shown(event.time)  # Keys close behind this one were meant for what it opens.
            self._pick(self.entries[index], deliberate=deliberate)

    def on_option_list_option_selected(self, click: OptionList.OptionSelected) -> None:
        click.stop()
        if click.option in self.options:
            deliberate = self._guard.press("click", click.time)
            self._pick(self.entries[click.option_index], deliberate=deliberate)

    def _pick(self, entry: Entry, *, deliberate: bool) -> None:
        if (entry.guarded or self._guards_all) and not deliberate:
            self.post_message(self.Hinted(TOO_QUICK))
        elif entry.value is _SUBMENU:
            self._open(entry.group)
        else:
            self._has_picked = True
            self.post_message(self.Picked(entry.value))

    def _open(self, group: str) -> None:
        """Shows the entries of one group, or else the ungrouped ones with an entry for each group."""
        self._group, self._typed, self._has_picked = group, "", False
        self.entries: list[Entry] = []
        preferred = []
        for entry in self._offered:
            shown = entry if entry.group == group else Entry(Text(f"{entry.group} ▸"), _SUBMENU, True, entry.group)
            if (shown is entry or not group) and shown not in self.entries:
                self.entries.append(shown)
            if self._safe is not None and entry.value == self._safe and shown in self.entries:
                preferred.append(self.entries.index(shown))
        preferred += [at for at, entry in enumerate(self.entries) if not entry.guarded]
        self.set_options(self._numbered(number, entry.label) for number, entry in enumerate(self.entries, 1))
        self.highlighted = [*preferred, 0][0] if self.entries else None
        self._guard.menu_shown(Message().time)
        is_long = len(self.entries) > MOST_FOR_ONE_KEY
        self.hint = tr("A number, then Enter") if is_long else tr("Esc goes back") if group else ""
        if self.is_attached:
            self.post_message(self.Hinted(self.hint))

    def _numbered(self, number: int, label: Text) -> Table:
        row = Table.grid()
        row.add_column(width=self.number_width)
        row.add_column(overflow="fold")
        row.add_row(Text(f"{number}. ".rjust(self.number_width), "bold"), label)
        return row


class Ticks(Listing):
    """Any number of items are ticked."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "select", show=False)]

    class Changed(Message):
        pass

    def __init__(self, labels: Mapping[str, Text], ticked: Collection[str]) -> None:
        super().__init__()
        self._labels: Mapping[str, Text] = {}
        self._ticked = set(ticked)
        self.offer(labels)

    @property
    def value(self) -> list[str]:
        return [item for item in self._labels if item in self._ticked]

    @property
    def item(self) -> str | None:
        """The one that is highlighted."""
        return None if self.highlighted is None else list(self._labels)[self.highlighted]

    def offer(self, labels: Mapping[str, Text]) -> None:
        """The items that remain keep their ticks, and the highlight."""
        if labels != self._labels:
            highlighted, self._labels = self.item, labels
            self.set_options(map(self._row, labels))
            self.highlighted = list(labels).index(highlighted) if highlighted and highlighted in labels else 0

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        item = list(self._labels)[event.option_index]
        self._ticked ^= {item}
        self.replace_option_prompt_at_index(event.option_index, self._row(item))
        self.post_message(self.Changed())

    def _row(self, item: str) -> Text:
        label = self._labels[item]
        return Text.assemble("[x] ", label, style="bold") if item in self._ticked else Text.assemble("[ ] ", label)
