"""Draws any board as a ring of text: boxes where they fit, and otherwise two columns with a line for each square."""

import textwrap
from collections import Counter
from itertools import zip_longest
from string import ascii_lowercase

from rich.cells import cell_len, set_cell_size

from minipoly_client.core.squares import deed_at, rent_of, tile_name, visitors
from minipoly_client.plain.console import Console
from minipoly_client.text import amount, displayable, isolated, render, tr
from minipoly_shared.board import Board, Square
from minipoly_shared.state import Deed, State

NARROWEST_BOX, WIDEST_BOX, BOX_LINES = 13, 20, 3
MOST_BOX_ROWS = 5
NARROWEST_LINE, WIDEST_LINE = 30, 50
MONEY_CELLS = 12

# A corner's glyph, indexed by the lines that meet in it: up 1, down 2, left 4, right 8.
_CORNERS, _ASCII_CORNERS = " │││─┘┐┤─└┌├─┴┬┼", " |||-+++-+++-+++"


def fitted(text: str, cells: int) -> str:
    """Exactly that many cells, whatever its script. A cut is marked, so that 150 never reads as 15."""
    if cell_len(text) > cells > 0:
        return displayable(set_cell_size(text, cells - 1)) + "~"
    return set_cell_size(text, max(cells, 0))


class Ring:
    def __init__(self, board: Board, state: State, console: Console) -> None:
        self._board = board
        self._state = state
        self._console = console
        self._glyphs = _ASCII_CORNERS if console.ascii_only else _CORNERS

    def lines(self, room: int | None = None) -> list[str]:
        """To fit in `room` lines, a large board leaves out squares that have neither a price nor a token."""
        board = self._board
        box = min((self._console.width - 2) // max(board.columns, 1) - 1, WIDEST_BOX)
        lines = self._boxes(box) if box >= NARROWEST_BOX and board.rows <= MOST_BOX_ROWS else self._columns(room)
        return [line.rstrip() for line in lines]

    def _tokens(self, square: Square) -> str:
        return "".join(self._console.symbol(player.seat) for player in visitors(square, self._state))

    def _owner(self, deed: Deed) -> str:
        return f"[{self._console.symbol(deed.owner)}]"

    def _between(self, left: str, right: str, cells: int) -> str:
        """`right` is kept whole, and `left` gets the room that remains."""
        return fitted(self._console.showable(left), cells - len(right) - bool(right)) + f" {right}".rstrip()

    # A small board: boxes on the server's grid.

    def _boxes(self, cells: int) -> list[str]:
        boxes = {(square.row, square.column): self._box(square, cells) for square in self._board.squares}
        upright, level = self._glyphs[3], self._glyphs[12]
        columns = range(self._board.columns + 1)
        lines = []
        for row in range(self._board.rows + 1):
            above, below = ([(each, column) in boxes for column in (-1, *columns)] for each in (row - 1, row))
            edge = ""
            for column in columns:
                up, down = any(above[column : column + 2]), any(below[column : column + 2])
                left, right = above[column] or below[column], above[column + 1] or below[column + 1]
                edge += self._glyphs[up + 2 * down + 4 * left + 8 * right] + (level if right else " ") * cells
            lines.append(edge)
            for index in range(BOX_LINES if row < self._board.rows else 0):
                walls = (upright if any(below[column : column + 2]) else " " for column in columns)
                texts = (boxes[row, column][index] if below[column + 1] else " " * cells for column in columns)
                lines.append("".join(wall + text for wall, text in zip(walls, texts, strict=True)))
        return lines

    def _box(self, square: Square, cells: int) -> list[str]:
        if deed := deed_at(square, self._state):
            rent = tr("mortgaged") if deed.mortgaged else tr("rent {rent}", rent=rent_of(deed, brief=True))
            lines = [f"{self._owner(deed)} {rent}", render(deed.level_label)]
        elif square.price is not None:
            rent = tr("rent {rent}", rent=rent_of(square, brief=True)) if square.rent else ""
            lines = [f"{amount(square.price, brief=True)} {rent}".rstrip(), ""]
        else:
            lines = [
                *textwrap.wrap(render(square.text, square.text_i18n), cells, max_lines=2, placeholder=".."),
                "",
                "",
            ]
        name, first = (fitted(self._console.showable(text), cells) for text in (isolated(tile_name(square)), lines[0]))
        return [name, first, self._between(lines[1], self._tokens(square), cells)]

    # A large board: up the left column and down the right, so that it is still a ring.

    def _columns(self, room: int | None) -> list[str]:
        width = self._console.width
        if width < 2 * NARROWEST_LINE + 4:
            return [self._line(square, max(width - 1, NARROWEST_LINE)) for square in self._squares(room)]
        cells = min((width - 4) // 2, WIDEST_LINE)
        lines = [self._line(square, cells) for square in self._squares(room and 2 * room)]
        half = (len(lines) + 1) // 2
        pairs = zip_longest(reversed(lines[:half]), lines[half:], fillvalue="")
        return [f"{left} {self._glyphs[3]} {right}" for left, right in pairs]

    def _squares(self, most: int | None) -> list[Square]:
        """The commonest kinds are the first to go, since they are the least of a landmark."""
        squares = self._board.squares
        kinds = Counter(square.kind for square in squares)
        spare = [square for square in squares if square.price is None and not self._tokens(square)]
        spare.sort(key=lambda square: -kinds[square.kind])
        left_out = [] if most is None else spare[: max(len(squares) - most, 0)]
        return [square for square in squares if square not in left_out]

    def _line(self, square: Square, cells: int) -> str:
        if deed := deed_at(square, self._state):
            rent = (
                tr("mortgaged")
                if deed.mortgaged
                else rent_of(deed, brief=True) + (f" +{deed.level}" if deed.level else "")
            )
            money = self._owner(deed) + rent
        elif square.price is not None:
            money = "/".join(filter(None, [amount(square.price, brief=True), rent_of(square, brief=True)]))
        else:
            money = ""
        money = self._console.showable(money)
        if cell_len(money) > MONEY_CELLS:
            money = money.replace(" ", "")
        name = f"{square.position:>2} {self._group(square)} {isolated(tile_name(square))}"
        return f"{self._between(name, self._tokens(square), cells - MONEY_CELLS - 1)} {fitted(money, MONEY_CELLS)}"

    def _group(self, square: Square) -> str:
        """A letter that stands in for the square's colour."""
        colours = list(dict.fromkeys(each.colour for each in self._board.squares if each.colour))
        return ascii_lowercase[colours.index(square.colour) % len(ascii_lowercase)] if square.colour else " "
