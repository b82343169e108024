"""The form for building, selling, mortgaging and lifting: a level for each property, and the total."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType

from minipoly_client.core.estate import MORTGAGED, Estate, level_name
from minipoly_client.core.squares import group_of, rest_of_group, tile_name
from minipoly_client.core.table import Table
from minipoly_client.fullscreen.art.styles import GAIN, LOSS, clipped, literal, swatch
from minipoly_client.fullscreen.table.forms.form import BoardForm
from minipoly_client.fullscreen.widgets.lists import DIGITS, Listing
from minipoly_client.text import amount, isolated, on_the_board, tr
from minipoly_shared.board import Square
from minipoly_shared.controls import Control
from minipoly_shared.menu import Args, Option

LEVEL_WIDTH, COST_WIDTH = 18, 8

Row = tuple[Square, ...]  # One property, or all of a group that can be built on.


class EstateForm(BoardForm):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,minus", "step(-1)", show=False, priority=True),
        Binding("right,plus", "step(1)", show=False, priority=True),
    ]

    def __init__(self, estate: Estate, position: int | None) -> None:
        """The highlight starts on that `position`, if there is one."""
        self._estate, self._list = estate, Listing()
        self._wanted: dict[int, int] = {}
        self._rows: list[Row] = []
        self._drawn: list[Text] = []
        hint = tr("↑↓ pick · ←→ or a number change · Enter does it")
        super().__init__(estate.table, tr("Build or mortgage"), hint, self._list, tr("Do it"))
        self._start: Row = () if position is None else (estate.table.board.squares[position],)

    def args(self) -> Args:
        return self._estate.args(self._wanted)

    def show(self, table: Table, subject: Option | Control, chat: Sequence[Text]) -> None:
        super().show(table, subject, chat)
        self._estate = Estate.of(table, self._estate.me.seat, subject) or self._estate
        self._draw()

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    def on_key(self, event: events.Key) -> None:
        if event.key in DIGITS:
            self._set(int(event.key))

    def on_option_list_option_highlighted(self) -> None:
        self._show_note()

    def action_step(self, step: int) -> None:
        levels = [self._level(square) for square in self._highlighted]
        self._set((min if step > 0 else max)(levels, default=0) + step)

    @property
    def _highlighted(self) -> Row:
        return self._start if self._list.highlighted is None else self._rows[self._list.highlighted]

    def _level(self, square: Square) -> int:
        return self._wanted.get(square.position, self._estate.levels[square.position])

    def _set(self, level: int) -> None:
        for square in self._highlighted:
            self._wanted[square.position] = max(MORTGAGED, min(level, self._estate.highest(square.position)))
        self.refuse("")
        self._draw()

    def _draw(self) -> None:
        highlighted, self._rows = self._highlighted, self._owned()
        if (drawn := [*map(self._row, self._rows)]) != self._drawn:
            self._drawn = drawn
            self._list.set_options(drawn)
            self._list.highlighted = self._rows.index(highlighted) if highlighted in self._rows else 0
        self.outcome.update(literal(self._estate.total(self._wanted)))
        self._show_note()

    def _owned(self) -> list[Row]:
        """The groups that can be built on come first."""
        board, rows = self.table.board, list[Row]()
        for position in sorted(self._estate.levels, key=lambda each: not self._estate.highest(each)):
            group = tuple(group_of(square := board.squares[position], board))
            if self._estate.highest(position) and len(group) > 1 and group not in rows:
                rows.append(group)
            rows.append((square,))
        return [row for row in rows if all(square.position in self._estate.levels for square in row)]

    def _row(self, row: Row) -> Text:
        width = max(self._list.size.width - LEVEL_WIDTH - COST_WIDTH - 1, 12)
        levels = {self._level(square) for square in row}
        if len(row) > 1:
            line = literal(clipped(tr("Each {group} street", group=on_the_board(row[0].group or "")), width), "bold")
        else:
            line = swatch(row[0].colour) + literal(f" {clipped(isolated(tile_name(row[0])), width - 3)}")
        line.pad_right(width - line.cell_len)
        line += literal(
            f"◂ {clipped(level_name(*levels), LEVEL_WIDTH - 4) if len(levels) == 1 else '…'} ▸".center(LEVEL_WIDTH)
        )
        if len(row) == 1 and (cost := self._estate.cost(row[0], *levels)):
            line += literal(
                f"{'-' if cost > 0 else '+'}{amount(abs(cost))}".rjust(COST_WIDTH), LOSS if cost > 0 else GAIN
            )
        return line

    def _show_note(self) -> None:
        row, table = self._highlighted, self.table
        ids = {f"{step}:{square.position}" for square in row for step in ("build", "lift")}
        notes = table.why_not(ids.__contains__)[:1]
        if len(row) == 1 and not self._estate.highest(row[0].position):
            notes.append(rest_of_group(row[0], table.board, table.state))
        self.note.update(literal(" ".join(notes)))
