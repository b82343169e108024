"""A look at any square: its owner and its full rents."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import OptionList, Static

from minipoly_client.fullscreen.art.deed_card import deed_card
from minipoly_client.fullscreen.art.palette import seat_colour, square_colour
from minipoly_client.fullscreen.art.tile import buildings
from minipoly_client.fullscreen.art.words import clipped, literal
from minipoly_client.fullscreen.controls.dialogs import Dialog, Frame
from minipoly_client.fullscreen.controls.listing import Listing
from minipoly_client.shapes import flag, token
from minipoly_shared.board import Board, Square
from minipoly_shared.state import State

CARD_WIDTH = 36
NAME_WIDTH = 20


class Look(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("l,q", "close", show=False)]

    def __init__(self, board: Board, state: State, position: int) -> None:
        super().__init__(classes="wide")
        self._board, self._state, self._position = board, state, position
        self._card = Static(markup=False)

    def compose(self) -> ComposeResult:
        with Frame("Title deeds", "↑↓ pick a square · Tab to scroll its card · Esc goes back"), Horizontal():
            yield Listing(*map(self._row, self._board.squares))
            with VerticalScroll():
                yield self._card

    def on_mount(self) -> None:
        squares = self.query_one(OptionList)
        squares.highlighted = self._position
        self.call_after_refresh(squares.scroll_to_highlight)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        square = self._board.squares[event.option_index]
        self._card.update(Text("\n").join(deed_card(square, self._state, CARD_WIDTH)))

    def _row(self, square: Square) -> Text:
        row = literal("  ", f"not reverse on {square_colour(square.colour)}") + literal(
            f" {clipped(square.name, NAME_WIDTH)}"
        )
        row.align("left", NAME_WIDTH + 4)
        for deed in self._state.deeds:
            if deed.position == square.position:
                row += literal(
                    f"{flag(deed.owner)}{'M' if deed.mortgaged else buildings(deed)} ", seat_colour(deed.owner)
                )
        for player in self._state.players:
            if player.position == square.position and not player.out:
                row += literal(token(player.seat), seat_colour(player.seat))
        return row
