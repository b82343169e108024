"""A turn of the fourteen-square game, in the order of its rulebook."""

from dataclasses import dataclass, field
from typing import Literal

from minipoly_server.rules.game import BANK, FOR_RESIGNING, Game
from minipoly_server.rules.menus import buy_or_pass_menu, roll_menu
from minipoly_server.rules.mini import board
from minipoly_server.rules.mini.board import DECKS, JAIL, JAIL_FINE, MENTIONS, PLACES, Place
from minipoly_server.rules.mini.settings import HELP, PRESETS, MiniSettings
from minipoly_server.rules.setup import Setup
from minipoly_server.rules.squares import make_deed
from minipoly_server.rules.table import Player, Table
from minipoly_shared.board import Board
from minipoly_shared.events import Facts
from minipoly_shared.i18n import Text, money, msg, phrase
from minipoly_shared.menu import Args, Menu
from minipoly_shared.state import Deed


@dataclass(slots=True, kw_only=True)
class MiniTable(Table):
    owners: dict[int, int] = field(default_factory=dict)  # The seat that holds each sold position.
    phase: Literal["roll", "buy"] = "roll"


class Mini(Game[MiniSettings, MiniTable]):
    id = "mini"
    title = phrase("Mini Monopoly")
    help = HELP
    presets = PRESETS
    settings_type = MiniSettings
    table_type = MiniTable

    def begin_turn(self) -> None:
        self.table.phase = "roll"

    def ask(self) -> Menu:
        if self.table.phase == "roll":
            return roll_menu(self.player)
        here = self.player.position
        return buy_or_pass_menu(self.player, MENTIONS[here], PLACES[here].price, money(board.rent(self.settings, here)))

    def answer(self, option: str, args: Args) -> None:
        player, here = self.player, self.player.position
        if option == "roll":
            [die] = self.roll(player)
            self._move(player, die)
            if self.table.phase == "buy":
                return
        elif option == "buy":
            self.table.owners[here] = player.seat
            self.pay(player, BANK, PLACES[here].price, "purchase", MENTIONS[here], {"position": here})
        else:
            self.tell(
                "pass", "{player} leaves {square} with the bank.", player, {"position": here}, square=MENTIONS[here]
            )
        self.end_turn()

    def _move(self, player: Player, steps: int) -> None:
        self.walk(player, steps)
        place = PLACES[player.position]
        if place.price:
            self._land_on_property(player, place)
        elif place.kind in DECKS:
            self._draw_card(player, place)
        elif place.kind == "go_to_jail":
            self._go_to_jail(player)

    def _land_on_property(self, player: Player, place: Place) -> None:
        here = player.position
        owner = self.table.owners.get(here)
        if owner is None and player.cash >= place.price:
            self.table.phase = "buy"
        elif owner is None:
            self.cannot_afford(player, place.price)
        elif owner != player.seat:
            rent, what = board.rent(self.settings, here), msg("rent at {square}", square=MENTIONS[here])
            self.pay(player, self.table.players[owner], rent, "rent", what, {"position": here})

    def _draw_card(self, player: Player, place: Place) -> None:
        deck, square = DECKS[place.kind], MENTIONS[player.position]
        drawn = self.draw(len(deck))
        card, what = deck[drawn - 1], msg("the {square} card", square=square)
        facts: Facts = {"deck": place.kind, **card.facts(), "sides": len(deck), "dice": [drawn]}
        self.tell("card", "{square}: {card}", player, facts, square=square, card=card.text)
        match card.effect:
            case "advance_to":
                self._move(player, (card.value - player.position) % len(PLACES))
            case "go_back":
                self._move(player, -card.value)
            case "go_to_jail":
                self._go_to_jail(player)
            case "collect":
                self.pay(BANK, player, card.value, "card", what)
            case "pay":
                self.pay(player, BANK, card.value, "card", what)

    def _go_to_jail(self, player: Player) -> None:
        self.jump(player, JAIL)
        self.pay(player, BANK, JAIL_FINE, "fine", msg("going to Jail"))

    def after_payment(self) -> None:
        players, limit = self.table.players.values(), self.settings.cash_limit
        for player in players:
            if player.cash < 0:
                self.knock_out(player, "bankruptcy")
        for player in players:
            if player.cash > limit:
                text = msg("{player} wins, as the first to hold more than {limit}.", player=player, limit=money(limit))
                self.finish([player], "cash_target", text)

    def withdraw(self, player: Player) -> None:
        self.table.owners = {position: seat for position, seat in self.table.owners.items() if seat != player.seat}
        self.hand_over(player, BANK, player.cash, "resignation", FOR_RESIGNING)
        self.knock_out(player, "resigned")

    def worth(self, player: Player) -> int:
        held = (position for position, seat in self.table.owners.items() if seat == player.seat)
        return player.cash + sum(PLACES[position].price for position in held)

    # What the players see.

    def deeds(self) -> list[Deed]:
        return [
            make_deed(position, seat, money(board.rent(self.settings, position)))
            for position, seat in sorted(self.table.owners.items())
        ]

    @classmethod
    def board(cls, setup: Setup[MiniSettings]) -> Board:
        return board.drawn(setup.settings)

    def square(self, position: int) -> Text:
        return MENTIONS[position]

    def square_count(self) -> int:
        return len(PLACES)
