"""The rows of the new-game form: a labelled control, the seats, and a ruleset's settings."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalGroup
from textual.widget import Widget
from textual.widgets import Input, Static

from minipoly_client.fullscreen.art.palette import seat_colour
from minipoly_client.fullscreen.art.words import literal
from minipoly_client.fullscreen.controls.dial import Dial
from minipoly_client.joining import checked_name
from minipoly_client.settings import Setting, shown
from minipoly_client.shapes import token
from minipoly_shared.games import SeatKind

_KINDS: dict[str, SeatKind] = {"computer": "computer", "expert": "expert", "here": "human", "friend": "human"}
_SITTERS = {"computer": "Computer", "expert": "Expert computer", "here": "Someone here", "friend": "A friend, by link"}


class Row(Horizontal):
    """`hint` is shown at the foot of the form while the row has the focus."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", "Move", key_display="↑↓"),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self, label: str, control: Widget, hint: str = "", colour: str = "") -> None:
        super().__init__(Static(literal(label, colour), classes="label"), control)
        self.hint = hint


class Blank(Input):
    """A line to type on, which leaves the form's keys in the footer."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "Start", key_display="Enter"), *Row.BINDINGS]

    def __init__(self, value: str = "", placeholder: str = "", classes: str | None = None) -> None:
        super().__init__(value, placeholder, classes=classes, compact=True)


class SeatRows(VerticalGroup):
    """Who sits in one of the other seats, with a name if they share this keyboard."""

    def __init__(self, seat: int, sitter: str) -> None:
        super().__init__()
        self._seat = seat
        self.sitter = Dial(_SITTERS, sitter, name="sitter")
        self._name_input = Blank(f"Player {seat + 1}")
        self._name_row = Row("  Name", self._name_input)

    @property
    def kind(self) -> SeatKind:
        return _KINDS[self.sitter.value]

    def person_here(self, taken: list[str]) -> list[str]:
        """The name of whoever sits here at this keyboard, if anyone does. Raises Trouble if it will not do."""
        return [checked_name(self._name_input.value, taken)] if self.sitter.value == "here" else []

    def compose(self) -> ComposeResult:
        hint = "The expert is the stronger of the two computers."
        yield Row(f"{token(self._seat)} Seat {self._seat + 1}", self.sitter, hint, seat_colour(self._seat))
        yield self._name_row

    def on_mount(self) -> None:
        self.on_dial_turned()

    def on_dial_turned(self) -> None:
        self._name_row.display = self.sitter.value == "here"


class SettingRows(VerticalGroup):
    """A control for each setting in a ruleset's schema."""

    def __init__(self, settings: Sequence[Setting]) -> None:
        super().__init__()
        self._controls = [(setting, _control(setting)) for setting in settings]

    def compose(self) -> ComposeResult:
        for setting, control in self._controls:
            yield Row(setting.title, control, f"{setting.description or setting.title} ({setting.hint}).")

    def changes(self) -> dict[str, Any]:
        """The settings that differ from the preset's. Raises Trouble for one that cannot be read."""
        values = [(setting, setting.parse(control.value)) for setting, control in self._controls]
        return {setting.name: value for setting, value in values if value != setting.value}


def _control(setting: Setting) -> Dial[str] | Blank:
    if setting.kind == "boolean":
        return Dial({"on": "on", "off": "off"}, shown(setting.value))
    return Blank(shown(setting.value))
