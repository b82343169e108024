"""The rows of the new-game form: a labelled input, the seats, and a ruleset's settings."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalGroup
from textual.widget import Widget
from textual.widgets import Input, Static

from minipoly_client.core.config import Sitter
from minipoly_client.core.settings import Setting, shown
from minipoly_client.core.shapes import token
from minipoly_client.fullscreen.art.styles import literal, seat_colour
from minipoly_client.fullscreen.widgets.dial import Dial
from minipoly_client.text import tr

_SITTERS: dict[Sitter, str] = {
    "computer": tr("Computer"),
    "expert": tr("Expert computer"),
    "here": tr("Someone here"),
    "friend": tr("A friend, by link"),
}


class Row(Horizontal):
    """`hint` is shown at the foot of the form while the row has the focus. `field` is its name in a refusal."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", tr("Move"), key_display="↑↓"),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self, label: str, editor: Widget, hint: str = "", *, colour: str = "", field: str = "") -> None:
        super().__init__(Static(literal(label, colour), classes="label"), editor)
        self.editor, self.hint, self.field = editor, hint, field


class Blank(Input):
    """A line to type on, which leaves the form's keys in the footer."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", tr("Start"), key_display="Enter"),
        *Row.BINDINGS,
    ]

    def __init__(self, value: str = "", placeholder: str = "", classes: str | None = None) -> None:
        super().__init__(value, placeholder, classes=classes, compact=True)


class SeatRows(VerticalGroup):
    """Who sits in one of the other seats, with a name if they share this keyboard."""

    def __init__(self, seat: int, sitter: Sitter) -> None:
        super().__init__()
        self._seat = seat
        self.sitter = Dial(_SITTERS, sitter, name="sitter")
        self.person = Blank(tr("Player {number}", number=seat + 1))
        self.name_row = Row(f"  {tr('Name')}", self.person, field=f"name.{seat}")

    def compose(self) -> ComposeResult:
        label = f"{token(self._seat)} {tr('Seat {number}', number=self._seat + 1)}"
        hint = tr("The expert is the stronger of the two computers.")
        yield Row(label, self.sitter, hint, colour=seat_colour(self._seat))
        yield self.name_row

    def on_mount(self) -> None:
        self.on_dial_turned()

    def on_dial_turned(self) -> None:
        self.name_row.display = self.sitter.value == "here"


class SettingRows(VerticalGroup):
    """A row for each setting in a ruleset's schema."""

    def __init__(self, settings: Sequence[Setting]) -> None:
        super().__init__()
        self._editors = [(setting, _editor(setting)) for setting in settings]

    def compose(self) -> ComposeResult:
        for setting, editor in self._editors:
            hint = f"{setting.description or setting.title} ({setting.hint})."
            yield Row(setting.title, editor, hint, field=f"settings.{setting.name}")

    def changes(self) -> dict[str, Any]:
        """The settings that differ from the preset's. Raises a ClientError for one that cannot be read."""
        values = [(setting, setting.parse(editor.value)) for setting, editor in self._editors]
        return {setting.name: value for setting, value in values if value != setting.value}


def _editor(setting: Setting) -> Dial[str] | Blank:
    if setting.kind == "boolean":
        return Dial({shown(value): shown(value) for value in (True, False)}, shown(setting.value))
    return Blank(shown(setting.value))
