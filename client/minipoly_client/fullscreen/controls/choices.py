"""A numbered list, from which numbers, arrows and the mouse all choose."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.table import Table
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widgets import OptionList

from minipoly_client.fullscreen.controls.guard import Guard
from minipoly_client.fullscreen.controls.listing import Listing

DIGITS = tuple("0123456789")
MOST_FOR_ONE_KEY = 9
Entry = tuple[Text, object]  # A label, and the value that choosing it gives.


class Choices(Listing):
    """In a short list a number chooses at once. In a long one it may have two digits, so it waits for Enter."""

    @dataclass
    class Picked(Message):
        """`deliberate` is false for a key that may have been typed ahead or held down."""

        value: object
        deliberate: bool

    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        super().__init__()
        self.guard = Guard()
        self.entries: Sequence[Entry] = ()
        self._typed = ""
        self.offer(entries)

    @property
    def _is_long(self) -> bool:
        return len(self.entries) > MOST_FOR_ONE_KEY

    @property
    def number_width(self) -> int:
        return len(f"{len(self.entries)}. ")

    def hint(self, otherwise: str) -> str:
        """What to say about the keys, on the frame around the list."""
        return "A number, then Enter" if self._is_long else otherwise

    def offer(self, entries: Sequence[Entry], highlighted: int = 0) -> None:
        self.entries, self._typed = entries, ""
        self.set_options(self._numbered(number, label) for number, (label, _) in enumerate(entries, 1))
        self.highlighted = highlighted if entries else None
        self.guard.menu_shown(Message().time)

    def on_focus(self, event: events.Focus) -> None:
        self.guard.press("enter", event.time)  # The Enter that closed a dialog may still be down.

    def on_key(self, event: events.Key) -> None:
        deliberate = self.guard.press(event.key, event.time)
        digits, self._typed = self._typed + event.key, ""
        if event.key == "enter":
            index = self.highlighted
        elif event.key in DIGITS:
            index = int(digits) - 1 if 1 <= int(digits) <= len(self.entries) else None
        else:
            return
        event.stop()
        if event.key in DIGITS and self._is_long:
            self.highlighted = index
            self._typed = digits if index is not None and len(digits) < len(str(len(self.entries))) else ""
        elif index is not None:
            self.guard.menu_shown(event.time)  # Keys close behind this one were meant for what it opens.
            self.post_message(self.Picked(self.entries[index][1], deliberate))

    def on_option_list_option_selected(self, click: OptionList.OptionSelected) -> None:
        click.stop()
        if click.option in self.options:
            deliberate = self.guard.press(f"click {click.option_index}", click.time)
            self.post_message(self.Picked(self.entries[click.option_index][1], deliberate))

    def _numbered(self, number: int, label: Text) -> Table:
        row = Table.grid()
        row.add_column(width=self.number_width)
        row.add_column(overflow="fold")
        row.add_row(Text(f"{number}. ".rjust(self.number_width), "bold"), label)
        return row
