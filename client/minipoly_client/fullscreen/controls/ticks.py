"""A list in which any number of items are ticked."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from minipoly_client.fullscreen.art.words import literal
from minipoly_client.fullscreen.controls.listing import Listing
from minipoly_shared.menu import Item


class Ticks(Listing):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "select", "Tick", show=False)]

    def __init__(self, items: Sequence[Item], ticked: Collection[str]) -> None:
        self._items = items
        self._ticked = set(ticked)
        super().__init__(*map(self._row, items))
        self.highlighted = 0

    @property
    def value(self) -> list[str]:
        return [item.id for item in self._items if item.id in self._ticked]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        item = self._items[event.option_index]
        self._ticked ^= {item.id}
        self.replace_option_prompt_at_index(event.option_index, self._row(item))

    def _row(self, item: Item) -> Text:
        return literal(f"[x] {item.label}", "bold") if item.id in self._ticked else literal(f"[ ] {item.label}")
