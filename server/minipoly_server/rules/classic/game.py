"""The 40-square game behind the interface of a ruleset."""

from collections.abc import Iterator

from minipoly_server.rules.classic import (
    auction_controls,
    bankruptcy,
    buildings,
    debts,
    drawing,
    estate_controls,
    jail,
    offers,
    standing_offers,
    titles,
    trade_controls,
    turn,
    undo,
)
from minipoly_server.rules.classic.board import Place
from minipoly_server.rules.classic.board_file import USUAL_BOARD, read_board
from minipoly_server.rules.classic.position import Position, layout_of
from minipoly_server.rules.classic.settings import HELP, PRESETS, ClassicSettings
from minipoly_server.rules.classic.table import Auction, ClassicTable, ThisTurn, Title
from minipoly_server.rules.controls import Play, RuleEntry, Wait
from minipoly_server.rules.setup import Setup
from minipoly_server.rules.table import Player
from minipoly_shared.board import Board
from minipoly_shared.events import Facts
from minipoly_shared.i18n import Text, as_text, msg, phrase, plural
from minipoly_shared.menu import Args, Menu
from minipoly_shared.state import Deed, Offer


class Classic(Position):
    id = "classic"
    title = phrase("Classic")
    help = HELP
    presets = PRESETS
    max_players = 8
    has_controls = True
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
        self.table.offers_sent.pop(self.table.turn, None)

    def ask(self) -> Menu:
        return turn.ask(self)

    def answer(self, option: str, args: Args) -> None:
        assert self.menu
        player = self.table.players[self.menu.seat]
        turn.answer(self, player, option, args)
        turn.advance(self, player)
        standing_offers.put_as_menu(self)

    def withdraw(self, player: Player) -> None:
        self.make_move(lambda game, player, args: bankruptcy.go_out(game, player, "resigned"), player, {})

    def make_move(self, play: Play, player: Player, args: Args) -> None:
        stage = self.stage()
        play(self, player, args)
        turn.advance(self, player)
        if self.stage() != stage or (self.table.debts and self.table.debts[0].debtor == player.seat):
            standing_offers.put_as_menu(self)

    def controls(self, player: Player) -> Iterator[RuleEntry]:
        yield from undo.controls(self, player)
        if self.settings.live:
            if isinstance(self.table.interruption, Auction):
                yield from auction_controls.controls(self, player, self.table.interruption)
            yield from trade_controls.answers(self, player)
            owned = titles.summaries(self)
            yield from estate_controls.controls(self, player, owned[player.seat])
            yield from trade_controls.proposals(self, player, owned)

    def subjects(self) -> Iterator[str]:
        if self.table.this_turn.undoable:
            yield undo.subject(self)
        if isinstance(self.table.interruption, Auction):
            yield from auction_controls.subjects(self.table.interruption)

    def stage(self) -> object:
        table = self.table
        on_sale = table.interruption.position if isinstance(table.interruption, Auction) else None
        return table.round, table.turn, table.phase, table.debts[:1], on_sale

    def wait(self) -> Wait | None:
        table = self.table
        if not self.settings.live:
            return None
        if isinstance(table.interruption, Auction):
            return Wait("auction", table.interruption.bid) if table.interruption.bid else None
        if not table.moments or table.interruption or table.debts or table.phase != "roll":
            return None
        people = (player for player in self.still_in() if self.uses_controls(player.seat))
        may_build = any(buildings.build_options(self, titles.held_by(self, each.seat), each.cash) for each in people)
        return Wait("long_moment" if may_build else "moment", table.moments)

    def worth(self, player: Player) -> int:
        return titles.worth(self, player)

    # What the players see.

    def deeds(self) -> list[Deed]:
        jailed = [player.jailed for player in self.table.players.values()]
        return self.remembered("deeds", (titles.summaries(self), jailed), lambda: titles.deeds(self))

    def offers(self) -> list[Offer]:
        return standing_offers.shown(self)

    def panel(self) -> dict[str, Text]:
        panel = {}
        if self.settings.building_shortage:
            houses, hotels = buildings.stock(self)
            panel.update({phrase("Houses left"): as_text(houses), phrase("Hotels left"): as_text(hotels)})
        if self.settings.free_parking_pot:
            panel[phrase("Pot")] = self.money(self.table.pot)
        return panel

    def notes(self, player: Player) -> list[Text]:
        notes = []
        if player.jailed and (tries := jail.tries_left(self, player)):
            notes.append(plural("{count} try left", "{count} tries left", count=tries))
        if cards := self.table.jail_cards.get(player.seat):
            notes.append(offers.jail_cards(len(cards)))
        if self.table.debts and not self.table.result and (owed := debts.owed_by(self, player.seat)):
            notes.append(msg("owes {amount}", amount=self.money(owed)))
        return notes

    @classmethod
    def board(cls, setup: Setup[ClassicSettings]) -> Board:
        return drawing.drawn(layout_of(setup), setup.settings)

    @classmethod
    def settings_in(cls, board_toml: str) -> dict[str, int]:
        return dict(read_board(board_toml).settings)
