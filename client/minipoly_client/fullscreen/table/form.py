"""The form for an option or a control that has fields, such as a bid or a trade."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, VerticalScroll
from textual.message import Message
from textual.widgets import Button, Input, Static

from minipoly_client.errors import ClientError
from minipoly_client.fullscreen.art.styles import MUTED, literal, prose
from minipoly_client.fullscreen.widgets.dialogs import Dialog
from minipoly_client.fullscreen.widgets.guard import TOO_QUICK, Guard
from minipoly_client.fullscreen.widgets.lists import Ticks
from minipoly_client.text import label_of, tr
from minipoly_shared.menu import Args, ChoicesField, Field, IntegerField

NUDGE = 10


class Amount(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", f"nudge({NUDGE})", show=False),
        Binding("down", f"nudge({-NUDGE})", show=False),
    ]

    def __init__(self, field: IntegerField) -> None:
        super().__init__(str(field.default), restrict=r"-?[0-9]{0,12}", compact=True)
        self._field = field

    def number(self) -> int:
        """Raises a ClientError unless the amount is in range."""
        label, least, most = label_of(self._field), self._field.min, self._field.max
        if not least <= self._typed() <= most:
            raise ClientError(tr("{field} must be from {least} to {most}.", field=label, least=least, most=most))
        return self._typed()

    def action_nudge(self, step: int) -> None:
        step = step if self._field.max - self._field.min > NUDGE else step // NUDGE
        self.value = str(min(max(self._typed() + step, self._field.min), self._field.max))
        self.cursor_position = len(self.value)

    def _typed(self) -> int:
        return int(self.value) if self.value.strip("-") else 0


def _columns(fields: Sequence[Field]) -> list[list[IntegerField | ChoicesField]]:
    """Fields whose names begin with the same word belong together. Two such sides are set side by side."""
    known = [field for field in fields if isinstance(field, IntegerField | ChoicesField)]
    sides = [list(side) for _, side in groupby(known, lambda field: field.name.partition("_")[0])]
    return sides if len(sides) == 2 else [known]


class Form(Dialog[None]):
    """Stays open, with all that was typed, until the table closes it: so a refusal loses nothing."""

    AUTO_FOCUS = "Amount, Ticks, Button"

    def __init__(
        self, title: str, button: str, fields: Sequence[Field], send: Callable[[Args], None], details: str = ""
    ) -> None:
        self._inputs: dict[str, Amount | Ticks] = {}
        self._submit, self._problem, self._guard = send, Static(classes="problem", markup=False), Guard()
        self._guard.press("enter", Message().time)  # The Enter that opened the form may still be down.
        columns = [VerticalScroll(*self._column(column), can_focus=False) for column in _columns(fields)]
        lead = [Static(prose(details, MUTED), classes="lead")] if details else []
        body = *lead, Horizontal(*columns, classes="columns"), self._problem, Button(literal(button), compact=True)
        if any(isinstance(field, ChoicesField) for field in fields):
            hint = tr("Tab moves on · Space ticks · Esc goes back")
        else:
            hint = tr("↑↓ change · Enter sends · Esc goes back")
        self._heading = button if len(columns) > 1 else title
        super().__init__(self._heading, hint, *body, classes="sides" if len(columns) > 1 else None)

    def remind(self, reminder: str) -> None:
        """Adds to the title what the form may be covering, such as the countdown."""
        self.frame.border_title = literal(" · ".join(filter(None, [self._heading, reminder])))

    def refuse(self, problem: str) -> None:
        self._problem.update(prose(problem))

    def on_key(self, event: events.Key) -> None:
        deliberate = self._guard.press(event.key, event.time)
        if event.key == "enter" and not isinstance(self.focused, Ticks):
            event.stop()
            if len(self._inputs) > 1 and isinstance(self.focused, Amount):
                self.focus_next()
            elif deliberate:
                self._send()
            else:
                self.refuse(TOO_QUICK)

    def on_button_pressed(self) -> None:
        self._send()

    def _column(self, fields: Sequence[IntegerField | ChoicesField]) -> ComposeResult:
        for field in fields:
            label = Static(literal(label_of(field), "bold"), classes="label")
            if isinstance(field, IntegerField):
                limits = Static(literal(f" {tr('{least} to {most}', least=field.min, most=field.max)}", MUTED))
                yield from (label, HorizontalGroup(self._inputs.setdefault(field.name, Amount(field)), limits))
            elif field.choices:
                ticks = Ticks({item.id: label_of(item) for item in field.choices}, field.default)
                yield from (label, self._inputs.setdefault(field.name, ticks))

    def _send(self) -> None:
        self.refuse("")
        try:
            inputs = self._inputs.items()
            self._submit({name: each.number() if isinstance(each, Amount) else each.value for name, each in inputs})
        except ClientError as error:
            self.refuse(str(error))
