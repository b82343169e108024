"""A field for a whole number."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import Input

from minipoly_client.errors import ClientError
from minipoly_client.text import label_of, tr
from minipoly_shared.board import Board
from minipoly_shared.menu import IntegerField


class Amount(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "nudge(1)", show=False),
        Binding("down", "nudge(-1)", show=False),
    ]

    def __init__(self, field: IntegerField, value: int, board: Board) -> None:
        super().__init__(str(value), restrict=r"-?[0-9]{0,12}", compact=True)
        self.field = field
        dearest = max(square.price or 0 for square in board.squares)
        self._step = 10 ** max(len(str(dearest)) - 2, 0)  # 10 where prices are in the hundreds.

    @property
    def typed(self) -> int:
        return int(self.value) if self.value.strip("-") else 0

    def number(self) -> int:
        """Raises a ClientError unless the amount is in range."""
        label, least, most = label_of(self.field), self.field.min, self.field.max
        if not least <= self.typed <= most:
            raise ClientError(tr("{field} must be from {least} to {most}.", field=label, least=least, most=most))
        return self.typed

    def action_nudge(self, direction: int) -> None:
        step = direction * (self._step if self.field.max - self.field.min > self._step else 1)
        self.value = str(min(max(self.typed + step, self.field.min), self.field.max))
        self.cursor_position = len(self.value)
