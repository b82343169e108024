"""The trade screen: both sides at once, with who holds the rest of each group."""

from collections.abc import Sequence
from typing import Any

from rich.text import Text
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.widgets import Static

from minipoly_client.core.shapes import flag
from minipoly_client.core.squares import deed_at, group_of, owner_of, rest_of_group, tile_name
from minipoly_client.core.table import Table
from minipoly_client.core.trade import SIDES, Side, Trade
from minipoly_client.fullscreen.art.styles import MUTED, clipped, literal, prose, seat_colour, swatch
from minipoly_client.fullscreen.art.tile import MORTGAGED
from minipoly_client.fullscreen.table.forms.amount import Amount
from minipoly_client.fullscreen.table.forms.form import BoardForm
from minipoly_client.fullscreen.widgets.lists import Ticks
from minipoly_client.text import isolated, label_of, money, tr
from minipoly_shared.controls import Control
from minipoly_shared.menu import Args, Item, Option

TICK_WIDTH = len("[x] ") + 1  # With the scroll bar.


class Column(Vertical):
    """What one player would hand over."""

    def __init__(self, trade: Trade, side: Side, draft: Args) -> None:
        self.side = side
        goods, cash = trade.goods(side), trade.cash(side)
        self.ticks = Ticks({}, draft.get(side, goods.default if goods else ()))
        self.amount = Amount(cash, draft.get(cash.name, cash.default), trade.table.board) if cash else None
        self._heading, self._means = Static(), Static()
        amount = [Static(literal(f"{tr('Cash')} ")), self.amount, self._means] if self.amount else []
        super().__init__(self._heading, self.ticks, HorizontalGroup(*amount))

    def show(self, trade: Trade) -> None:
        goods, width = trade.goods(self.side), self.size.width
        heading = tr("You give") if self.side == "give" else tr("You get from {player}", player=trade.partner)
        self._heading.update(literal(clipped(heading, width), f"bold {seat_colour(trade.giver(self.side).seat)}"))
        self._means.update(literal(f" {tr('of {cash}', cash=money(trade.giver(self.side).cash))}", MUTED))
        self.ticks.offer(
            {item.id: _row(item, trade.table, width - TICK_WIDTH) for item in goods.choices} if goods else {}
        )
        self.ticks.disabled = not goods
        if self.amount:
            self.amount.field = trade.cash(self.side) or self.amount.field


class TradeForm(BoardForm):
    def __init__(self, trade: Trade, draft: dict[str, Any]) -> None:
        self._trade, self._draft = trade, draft
        self._columns = [Column(trade, side, draft) for side in SIDES]
        hint = tr("Tab moves on · Space ticks · Esc goes back")
        body = Horizontal(*self._columns, classes="sides")
        super().__init__(trade.table, label_of(trade.form), hint, body, tr("Review the offer"))
        for column in self._columns:
            column.show(trade)

    def args(self) -> Args:
        amounts = (column.amount for column in self._columns if self._trade.cash(column.side))
        return self._typed() | {amount.field.name: amount.number() for amount in amounts if amount}

    def show(self, table: Table, subject: Option | Control, chat: Sequence[Text]) -> None:
        super().show(table, subject, chat)
        self._trade = Trade.of(table, self._trade.me.seat, subject) or self._trade
        self._draw()

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    def on_ticks_changed(self) -> None:
        self._keep_draft()

    def on_input_changed(self) -> None:
        self._keep_draft()

    def on_descendant_focus(self) -> None:
        self._show_note()

    def on_option_list_option_highlighted(self) -> None:
        self._show_note()

    def _typed(self) -> dict[str, Any]:
        ticked: dict[str, Any] = {
            column.side: column.ticks.value for column in self._columns if self._trade.goods(column.side)
        }
        amounts = (column.amount for column in self._columns if self._trade.cash(column.side))
        return {**ticked, **{amount.field.name: amount.typed for amount in amounts if amount}}

    def _keep_draft(self) -> None:
        self._draft.update(self._typed())
        self._draw()

    def _draw(self) -> None:
        for column in self._columns:
            column.show(self._trade)
        self.outcome.update(prose("\n".join(self._trade.completions(self._typed()))))
        self._show_note()

    def _show_note(self) -> None:
        board, lines = self.table.board, []
        for column in (each for each in self._columns if each.ticks.has_focus):
            goods = self._trade.goods(column.side)
            for item in (each for each in goods.choices if each.id == column.ticks.item) if goods else ():
                rest = (
                    ""
                    if item.position is None
                    else rest_of_group(board.squares[item.position], board, self.table.state)
                )
                lines += [label_of(item), rest]
        self.note.update(literal(" · ".join(filter(None, lines))))


def _row(item: Item, table: Table, width: int) -> Text:
    """A deed's colour and name, and then the owner's mark for each other square of its group."""
    if item.position is None:
        return literal(clipped(label_of(item), width))
    square = table.board.squares[item.position]
    deed, rest = deed_at(square, table.state), Text(" ")
    for owner in (owner_of(each, table.state) for each in group_of(square, table.board) if each is not square):
        rest += literal("·", MUTED) if owner is None else literal(flag(owner), seat_colour(owner))
    rest.truncate(width // 3, overflow="ellipsis")
    rest = literal(f" ({MORTGAGED})") + rest if deed and deed.mortgaged else rest
    row = swatch(square.colour) + literal(f" {clipped(isolated(tile_name(square)), width - 3 - rest.cell_len)}")
    row.pad_right(width - row.cell_len - rest.cell_len)
    return row + rest
