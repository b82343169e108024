"""A look at any square: its owner and its full rents."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import OptionList, Static

from minipoly_client.core.shapes import flag, token
from minipoly_client.core.squares import deed_at, tile_name, visitors
from minipoly_client.fullscreen.art.deed_card import deed_card
from minipoly_client.fullscreen.art.styles import clipped, literal, seat_colour, swatch
from minipoly_client.fullscreen.art.tile import MORTGAGED, buildings
from minipoly_client.fullscreen.widgets.dialogs import Dialog
from minipoly_client.fullscreen.widgets.lists import Listing
from minipoly_client.text import isolated, tr
from minipoly_shared.board import Board, Square
from minipoly_shared.state import State

CARD_WIDTH = 36
NAME_WIDTH = 20


class Look(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("l,q", "close", show=False)]

    def __init__(self, board: Board, state: State, position: int) -> None:
        self._board, self._state, self._position = board, state, position
        self._card = Static(markup=False)
        body = Horizontal(Listing(*map(self._row, board.squares)), VerticalScroll(self._card))
        hint = tr("↑↓ pick a square · Tab to scroll its card · Esc goes back")
        super().__init__(tr("Title deeds"), hint, body, classes="wide")

    def on_mount(self) -> None:
        squares = self.query_one(OptionList)
        squares.highlighted = self._position
        self.call_after_refresh(squares.scroll_to_highlight)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        square = self._board.squares[event.option_index]
        self._card.update(Text("\n").join(deed_card(square, self._state, CARD_WIDTH)))

    def _row(self, square: Square) -> Text:
        row = swatch(square.colour)
        row += literal(f" {clipped(isolated(tile_name(square)), NAME_WIDTH)}")
        row.align("left", NAME_WIDTH + 4)
        if deed := deed_at(square, self._state):
            mark = MORTGAGED if deed.mortgaged else buildings(deed)
            row += literal(f"{flag(deed.owner)}{mark} ", seat_colour(deed.owner))
        for player in visitors(square, self._state):
            row += literal(token(player.seat), seat_colour(player.seat))
        return row
