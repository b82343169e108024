"""The 40-square game behind the interface of a ruleset."""

from minipoly_server.rules.classic import bankruptcy, buildings, debts, drawing, jail, offers, titles, turn
from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.board_file import USUAL_BOARD
from minipoly_server.rules.classic.position import Position, layout_of
from minipoly_server.rules.classic.settings import HELP, PRESETS, ClassicSettings
from minipoly_server.rules.classic.table import ClassicTable, ThisTurn, Title
from minipoly_server.rules.setup import Setup
from minipoly_server.rules.table import Player
from minipoly_shared.board import Board
from minipoly_shared.events import Facts
from minipoly_shared.i18n import Text, as_text, money, msg, phrase, plural
from minipoly_shared.menu import Args, Menu
from minipoly_shared.state import Deed


class Classic(Position):
    id = "classic"
    title = phrase("Classic")
    help = HELP
    presets = PRESETS
    max_players = 8
    board_toml = USUAL_BOARD
    settings_type = ClassicSettings
    table_type = ClassicTable

    def deal(self) -> None:
        """One property to each in turn, for as long as the board has enough to go round."""
        players = self.still_in()
        unsold = [place for place in self.places if place.price]
        for player in players * min(self.settings.dealt_properties, len(unsold) // len(players)):
            self._deal_one(player, unsold)

    def _deal_one(self, player: Player, unsold: list[Place]) -> None:
        sides = len(unsold)
        drawn = self.draw(sides)
        place = unsold.pop(drawn - 1)
        self.table.titles[place.position] = Title(player.seat)
        facts: Facts = {"position": place.position, "sides": sides, "dice": [drawn]}
        self.tell("deal", "{player} is dealt {square}.", player, facts, square=place)

    def begin_turn(self) -> None:
        self.table.phase = "roll"
        self.table.this_turn = ThisTurn()

    def ask(self) -> Menu:
        return turn.ask(self)

    def answer(self, option: str, args: Args) -> None:
        turn.answer(self, option, args)

    def withdraw(self, player: Player) -> None:
        bankruptcy.go_out(self, player, "resigned")
        turn.advance(self)

    def worth(self, player: Player) -> int:
        return titles.worth(self, player)

    # What the players see.

    def deeds(self) -> list[Deed]:
        return titles.deeds(self)

    def panel(self) -> dict[str, Text]:
        panel = {}
        if self.settings.building_shortage:
            houses, hotels = buildings.stock(self)
            panel.update({phrase("Houses left"): as_text(houses), phrase("Hotels left"): as_text(hotels)})
        if self.settings.free_parking_pot:
            panel[phrase("Pot")] = money(self.table.pot)
        return panel

    def notes(self, player: Player) -> list[Text]:
        notes = []
        if player.jailed and (tries := jail.tries_left(self, player)):
            notes.append(plural("{count} try left", "{count} tries left", count=tries))
        if cards := self.table.jail_cards.get(player.seat):
            notes.append(offers.jail_cards(len(cards)))
        if self.table.debts and not self.table.result and (owed := debts.owed_by(self, player.seat)):
            notes.append(msg("owes {amount}", amount=money(owed)))
        return notes

    @classmethod
    def board(cls, setup: Setup[ClassicSettings]) -> Board:
        return drawing.drawn(layout_of(setup), setup.settings)
