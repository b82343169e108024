"""The form for an option that has fields, such as a bid or a trade."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, VerticalScroll
from textual.message import Message
from textual.widgets import Button, Input, Static

from minipoly_client.fullscreen.art.palette import MUTED
from minipoly_client.fullscreen.art.words import literal, prose
from minipoly_client.fullscreen.controls.dialogs import Dialog, Frame
from minipoly_client.fullscreen.controls.guard import TOO_QUICK, Guard
from minipoly_client.fullscreen.controls.ticks import Ticks
from minipoly_client.fullscreen.wish import Wish
from minipoly_shared.actions import Choose
from minipoly_shared.menu import ChoicesField, Field, IntegerField, Menu, Option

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
        """Raises ValueError, with a sentence for the player, unless the amount is in range."""
        field, number = self._field, self._typed()
        if not field.min <= number <= field.max:
            raise ValueError(f"{field.label} must be from {field.min} to {field.max}.")
        return number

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


class TermsForm(Dialog[None]):
    """Stays open, with all that was typed, until the table closes it because its menu was answered."""

    AUTO_FOCUS = "Amount, Ticks, Button"

    def __init__(self, menu: Menu, option: Option) -> None:
        super().__init__(classes="sides" if len(_columns(option.fields)) > 1 else None)
        self.menu = menu
        self._option = option
        self._heading = option.label if self.has_class("sides") else menu.prompt
        self._inputs: dict[str, Amount | Ticks] = {}
        self._problem = Static(classes="problem", markup=False)
        self._guard = Guard()
        self._guard.press("enter", Message().time)  # The Enter that opened the form may still be down.

    def compose(self) -> ComposeResult:
        ticks = any(isinstance(field, ChoicesField) for field in self._option.fields)
        keys = "Tab moves on · Space ticks" if ticks else "↑↓ change · Enter sends"
        with Frame(self._heading, f"{keys} · Esc goes back"):
            if self.menu.details:
                yield Static(prose("\n".join(self.menu.details), MUTED), classes="lead")
            with Horizontal(classes="columns"):
                for column in _columns(self._option.fields):
                    with VerticalScroll(can_focus=False):
                        yield from self._column(column)
            yield self._problem
            yield Button(literal(self._option.label), compact=True)

    def remind(self, reminder: str) -> None:
        """Adds to the title what the form may be covering, such as the countdown."""
        for frame in self.query(Frame):
            frame.border_title = literal(" · ".join(filter(None, [self._heading, reminder])))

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
            if isinstance(field, IntegerField):
                yield Static(literal(field.label, "bold"), classes="label")
                limits = Static(literal(f" {field.min} to {field.max}", MUTED))
                yield HorizontalGroup(self._inputs.setdefault(field.name, Amount(field)), limits)
            elif field.choices:
                yield Static(literal(field.label, "bold"), classes="label")
                yield self._inputs.setdefault(field.name, Ticks(field.choices, field.default))

    def _send(self) -> None:
        try:
            args: dict[str, Any] = {
                name: each.number() if isinstance(each, Amount) else each.value for name, each in self._inputs.items()
            }
        except ValueError as error:
            self.refuse(str(error))
        else:
            self.refuse("")
            self.post_message(Wish(Choose(menu=self.menu.id, option=self._option.id, args=args)))
