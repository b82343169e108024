"""A position of the 40-square game: the table, the board and the house rules.

Each rule in this package is a function of a Position. `game.Classic` puts them together, and none of them imports it.
"""

from abc import ABC

from minipoly_server.rules.classic.board import Layout
from minipoly_server.rules.classic.board_file import USUAL_BOARD, read_board
from minipoly_server.rules.classic.settings import ClassicSettings
from minipoly_server.rules.classic.table import ClassicTable
from minipoly_server.rules.game import Game
from minipoly_server.rules.setup import Setup
from minipoly_shared.i18n import Text


class Position(Game[ClassicSettings, ClassicTable], ABC):
    def __init__(self, setup: Setup[ClassicSettings], table: ClassicTable) -> None:
        super().__init__(setup, table)
        self.layout = layout_of(setup)
        self.places = self.layout.places

    def square(self, position: int) -> Text:
        return self.places[position].mention

    def square_count(self) -> int:
        return len(self.places)


def layout_of(setup: Setup[ClassicSettings]) -> Layout:
    return read_board(USUAL_BOARD if setup.board_toml is None else setup.board_toml)
