"""A field for a whole number."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import Input

from minipoly_client.errors import ClientError
from minipoly_client.text import label_of, tr
from minipoly_shared.menu import IntegerField

NUDGE = 10


class Amount(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", f"nudge({NUDGE})", show=False),
        Binding("down", f"nudge({-NUDGE})", show=False),
    ]

    def __init__(self, field: IntegerField, value: int) -> None:
        super().__init__(str(value), restrict=r"-?[0-9]{0,12}", compact=True)
        self.field = field

    @property
    def typed(self) -> int:
        return int(self.value) if self.value.strip("-") else 0

    def number(self) -> int:
        """Raises a ClientError unless the amount is in range."""
        label, least, most = label_of(self.field), self.field.min, self.field.max
        if not least <= self.typed <= most:
            raise ClientError(tr("{field} must be from {least} to {most}.", field=label, least=least, most=most))
        return self.typed

    def action_nudge(self, step: int) -> None:
        step = step if self.field.max - self.field.min > NUDGE else step // NUDGE
        self.value = str(min(max(self.typed + step, self.field.min), self.field.max))
        self.cursor_position = len(self.value)
