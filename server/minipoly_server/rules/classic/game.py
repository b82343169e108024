"""The 40-square game behind the interface of a ruleset."""

from minipoly_server.rules.classic import bankruptcy, buildings, debts, drawing, jail, terms, titles, turn
from minipoly_server.rules.classic.board import Layout, Place
from minipoly_server.rules.classic.board_file import USUAL_BOARD, read_board
from minipoly_server.rules.classic.settings import HELP, PRESETS, ClassicSettings
from minipoly_server.rules.classic.table import ClassicTable, ThisTurn, Title
from minipoly_server.rules.game import Game
from minipoly_server.rules.setup import Setup
from minipoly_server.rules.table import Player
from minipoly_shared.board import Board
from minipoly_shared.menu import Args, Menu
from minipoly_shared.state import Deed


class Classic(Game[ClassicSettings, ClassicTable]):
    id = "classic"
    title = "Classic"
    help = HELP
    presets = PRESETS
    max_players = 8
    board_toml = USUAL_BOARD
    settings_type = ClassicSettings
    table_type = ClassicTable

    def __init__(self, setup: Setup[ClassicSettings], table: ClassicTable) -> None:
        super().__init__(setup, table)
        self.layout = _layout(setup)
        self.places = self.layout.places

    def deal(self) -> None:
        """One property to each in turn, for as long as the board has enough to go round."""
        players = self.still_in()
        unsold = [place for place in self.places if place.price]
        for player in players * min(self.settings.dealt_properties, len(unsold) // len(players)):
            self._deal_one(player, unsold)

    def _deal_one(self, player: Player, unsold: list[Place]) -> None:
        drawn = self.draw("deal", player, len(unsold), lambda nth: f"{player.name} is dealt {unsold[nth - 1].name}.")
        self.table.titles[unsold.pop(drawn - 1).position] = Title(player.seat)

    def begin_turn(self) -> None:
        self.table.phase = "roll"
        self.table.this_turn = ThisTurn()

    def ask(self) -> Menu:
        return turn.ask(self)

    def answer(self, option: str, args: Args) -> None:
        turn.answer(self, option, args)

    def withdraw(self, player: Player) -> None:
        bankruptcy.go_out(self, player, "resigned")
        turn.carry_on(self)

    def worth(self, player: Player) -> int:
        return titles.worth(self, player)

    # What the players see.

    def deeds(self) -> list[Deed]:
        return titles.deeds(self)

    def panel(self) -> dict[str, str]:
        panel = {}
        if self.settings.building_shortage:
            houses, hotels = buildings.stock(self)
            panel.update({"Houses left": str(houses), "Hotels left": str(hotels)})
        if self.settings.free_parking_pot:
            panel["Pot"] = f"${self.table.pot}"
        return panel

    def notes(self, player: Player) -> list[str]:
        notes = []
        if player.jailed and (tries := jail.tries_left(self, player)):
            notes.append(f"{tries} {'try' if tries == 1 else 'tries'} left")
        if cards := self.table.jail_cards.get(player.seat):
            notes.append(terms.jail_cards(len(cards)))
        if self.table.debts and not self.table.result and (owed := debts.owed_by(self, player.seat)):
            notes.append(f"owes ${owed}")
        return notes

    @classmethod
    def board(cls, setup: Setup[ClassicSettings]) -> Board:
        return drawing.drawn(_layout(setup), setup.settings)

    def square_name(self, position: int) -> str:
        return self.places[position].name

    def square_count(self) -> int:
        return len(self.places)


def _layout(setup: Setup[ClassicSettings]) -> Layout:
    return read_board(USUAL_BOARD if setup.board_toml is None else setup.board_toml)
