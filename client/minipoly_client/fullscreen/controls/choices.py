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

NUMBERS = tuple("123456789")
Entry = tuple[Text, object]  # A label, and the value that choosing it gives.


class Choices(Listing):
    @dataclass
    class Picked(Message):
        """`deliberate` is false for a key that may have been typed ahead or held down."""

        value: object
        deliberate: bool

    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        super().__init__()
        self.guard = Guard()
        self.entries: Sequence[Entry] = ()
        self.offer(entries)

    def offer(self, entries: Sequence[Entry], highlighted: int = 0) -> None:
        self.entries = entries
        self.set_options(_numbered(index, label) for index, (label, _) in enumerate(entries))
        self.highlighted = highlighted if entries else None
        self.guard.menu_shown(Message().time)

    def on_focus(self, event: events.Focus) -> None:
        self.guard.press("enter", event.time)  # The Enter that closed a dialog may still be down.

    def on_key(self, event: events.Key) -> None:
        deliberate = self.guard.press(event.key, event.time)
        if event.key == "enter" or event.key in NUMBERS:
            event.stop()
            index = self.highlighted if event.key == "enter" else NUMBERS.index(event.key)
            if index is not None and index < len(self.entries):
                self.guard.menu_shown(event.time)  # Keys close behind this one were meant for what it opens.
                self.post_message(self.Picked(self.entries[index][1], deliberate))

    def on_option_list_option_selected(self, click: OptionList.OptionSelected) -> None:
        click.stop()
        if click.option in self.options:
            deliberate = self.guard.press(f"click {click.option_index}", click.time)
            self.post_message(self.Picked(self.entries[click.option_index][1], deliberate))


def _numbered(index: int, label: Text) -> Table:
    row = Table.grid()
    row.add_column(width=3)
    row.add_column(overflow="fold")
    row.add_row(Text(f"{index + 1}." if index < len(NUMBERS) else " ·", "bold"), label)
    return row
