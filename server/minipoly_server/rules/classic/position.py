"""A position of the 40-square game: the table, the board and the house rules.

Each rule in this package is a function of a Position. `game.Classic` puts them together, and none of them imports it.
"""

from abc import ABC
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self, TypeVar

from minipoly_server.rules.classic.board import Layout
from minipoly_server.rules.classic.board_file import USUAL_BOARD, read_board
from minipoly_server.rules.classic.settings import ClassicSettings
from minipoly_server.rules.classic.table import ClassicTable, Title
from minipoly_server.rules.game import Game
from minipoly_server.rules.setup import Setup
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import Text

T = TypeVar("T")

MAX_MOMENTS = 8  # Before one roll, so that nobody can hold up a computer for long.


class Position(Game[ClassicSettings, ClassicTable], ABC):
    def __init__(self, setup: Setup[ClassicSettings], table: ClassicTable) -> None:
        super().__init__(setup, table)
        self.layout = layout_of(setup)
        self.places = self.layout.places
        self.currency = self.layout.currency
        self._remembered: dict[object, tuple[object, Any]] = {}

    def square(self, position: int) -> Text:
        return self.places[position].mention

    def square_count(self) -> int:
        return len(self.places)

    def remembered(self, name: object, inputs: object, build: Callable[[], T]) -> T:
        """What `build` returns, built again only when `inputs` differ. They must cover all that it reads."""
        known = self._remembered.get(name)
        if known is None or known[0] != inputs:
            known = self._remembered[name] = inputs, build()
        result: T = known[1]
        return result

    def give_a_moment(self, player: Player) -> None:
        """Asks that no computer rolls just yet, since the player may want to use what they have got."""
        if self.settings.live and self.uses_controls(player.seat):
            self.table.moments = min(self.table.moments + 1, MAX_MOMENTS)

    def rehearsal(self) -> Self:
        """A copy on which to try building, selling, mortgaging and lifting. It shares all that those leave alone."""
        table, counted = self.table, self.table.this_turn
        copy = replace(
            table,
            players={seat: replace(player) for seat, player in table.players.items()},
            titles={position: Title(each.owner, each.level, each.mortgaged) for position, each in table.titles.items()},
            this_turn=replace(counted, mortgaged=[*counted.mortgaged], sold_from=[*counted.sold_from]),
            interest_paid=[*table.interest_paid],
        )
        return type(self)(self.setup, copy)


def layout_of(setup: Setup[ClassicSettings]) -> Layout:
    return read_board(USUAL_BOARD if setup.board_toml is None else setup.board_toml)
