"""One value out of a few, on one line."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget

from minipoly_client.fullscreen.art.styles import clipped, literal
from minipoly_client.text import tr

ValueT = TypeVar("ValueT")


class Dial(Widget, Generic[ValueT], can_focus=True):
    """Left, right, space and a click turn it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", tr("Change"), key_display="←→"),
        Binding("right,space", "turn(1)", show=False),
    ]

    @dataclass
    class Turned(Message):
        name: str | None

    def __init__(self, labels: Mapping[ValueT, str], value: ValueT | None = None, name: str | None = None) -> None:
        super().__init__(name=name)
        self.offer(labels, value)

    def offer(self, labels: Mapping[ValueT, str], value: ValueT | None = None) -> None:
        """Sets the values to pick from. It shows `value` if that is one of them, or else the first."""
        self._labels = labels
        self.value: ValueT = value if value is not None and value in labels else next(iter(labels))
        self.refresh()

    def render(self) -> Text:
        label = clipped(self._labels[self.value], self.size.width - 4)
        return literal(f"◂ {label} ▸" if len(self._labels) > 1 else f"  {label}")

    def on_click(self, event: events.Click) -> None:
        self.action_turn(-1 if event.x < 2 else 1)

    def action_turn(self, step: int) -> None:
        values = list(self._labels)
        self.value = values[(values.index(self.value) + step) % len(values)]
        self.refresh()
        self.post_message(self.Turned(self.name))
