"""A turn of the ten-space game, in the order of its rulebook."""

from dataclasses import dataclass
from typing import Literal

from minipoly_server.rules.game import BANK, FOR_RESIGNING, Game
from minipoly_server.rules.menus import buy_or_pass_menu, make_option, roll_menu
from minipoly_server.rules.setup import Setup
from minipoly_server.rules.table import Player, Table
from minipoly_server.rules.ten import board, ownership
from minipoly_server.rules.ten.board import GO, JAIL, LUCK, MENTIONS, price
from minipoly_server.rules.ten.deeds import deeds, property_value
from minipoly_server.rules.ten.menus import renovate_menu, sell_menu
from minipoly_server.rules.ten.settings import HELP, PRESETS, TenSettings
from minipoly_shared.board import Board
from minipoly_shared.events import Facts
from minipoly_shared.i18n import Text, as_text, money, msg, phrase
from minipoly_shared.menu import Args, Menu
from minipoly_shared.state import Deed

GOOD_LUCK, BAD_LUCK = (2, 3, 5), (4, 6)


@dataclass(slots=True)
class Debt:
    """The phase in which the player sells properties to cover rent, or bad luck owed to the bank."""

    amount: int
    creditor: int | None


@dataclass(slots=True, kw_only=True)
class TenTable(Table):
    ownership: int = 0
    phase: Literal["roll", "luck", "buy", "renovate"] | Debt = "roll"


class Ten(Game[TenSettings, TenTable]):
    id = "ten"
    title = phrase("Text-Based Monopoly")
    help = HELP
    presets = PRESETS
    settings_type = TenSettings
    table_type = TenTable

    def begin_turn(self) -> None:
        self.table.phase = "roll"
        if self.player.jailed:
            self.player.jailed = False
            self.tell("missed_turn", "{player} misses a turn in jail.", self.player)
            self.end_turn()

    def ask(self) -> Menu:
        player = self.player
        here = player.position
        match self.table.phase:
            case "roll":
                return roll_menu(player)
            case "luck":
                return roll_menu(player, msg("Try your luck"), make_option("roll", msg("Roll for luck")))
            case "buy":
                return buy_or_pass_menu(player, MENTIONS[here], price(here), board.rent_label(self.settings, here))
            case "renovate":
                return renovate_menu(player, self.settings.renovation_cost)
            case debt:
                return sell_menu(player, self._holdings(player), debt.amount, debt.creditor)

    def answer(self, option: str, args: Args) -> None:
        player = self.player
        here = player.position
        match self.table.phase, option:
            case "roll", _:
                self._move(player)
            case "luck", _:
                self._try_luck()
            case "buy", "buy":
                self._buy(here)
            case "buy", _:
                self.tell(
                    "pass", "{player} leaves {square} with the bank.", player, {"position": here}, square=MENTIONS[here]
                )
                self.end_turn()
            case "renovate", "renovate":
                self._renovate(here)
            case "renovate", _:
                self.tell(
                    "pass", "{player} leaves {square} as it is.", player, {"position": here}, square=MENTIONS[here]
                )
                self.end_turn()
            case Debt() as debt, _:
                self._sell(int(option.removeprefix("sell:")))
                self._settle(debt)

    def _move(self, player: Player) -> None:
        [die] = self.roll(player)
        self.walk(player, die)
        here = player.position
        if here == GO:
            self.end_turn()
        elif here == JAIL:
            self._go_to_jail()
        elif here == LUCK:
            self.table.phase = "luck"
        else:
            self._land_on_property(player, die)

    def _land_on_property(self, player: Player, die: int) -> None:
        here = player.position
        owner = ownership.owner(self.table.ownership, here)
        renovated = ownership.is_renovated(self.table.ownership, here)
        if owner is None:
            self._offer_for_sale(player)
        elif owner != player.seat:
            self._settle(Debt(board.rent(self.settings, here, renovated, die), owner))
        elif board.is_house(here) and not renovated:
            self._offer_renovation(player)
        else:
            self.end_turn()

    def _offer_for_sale(self, player: Player) -> None:
        if player.cash >= price(player.position):
            self.table.phase = "buy"
        else:
            self.cannot_afford(player, price(player.position))
            self.end_turn()

    def _offer_renovation(self, player: Player) -> None:
        here, cost = player.position, self.settings.renovation_cost
        if player.cash >= cost:
            self.table.phase = "renovate"
        else:
            self.tell(
                "cannot_afford",
                "{player} cannot afford {cost} to renovate {square}.",
                player,
                {"position": here, "amount": cost},
                cost=money(cost),
                square=MENTIONS[here],
            )
            self.end_turn()

    def _buy(self, here: int) -> None:
        self.table.ownership = ownership.after_buying(self.table.ownership, here, self.player.seat)
        self.pay(self.player, BANK, price(here), "purchase", MENTIONS[here], {"position": here})
        self.end_turn()

    def _renovate(self, here: int) -> None:
        self.table.ownership = ownership.after_renovating(self.table.ownership, here)
        player, square, rent = self.player, MENTIONS[here], money(board.house_rent(here, renovated=True))
        facts: Facts = {"position": here, "level": 1}
        self.pay(
            player, BANK, self.settings.renovation_cost, "renovation", msg("renovating {square}", square=square), facts
        )
        self.tell(
            "renovate", "{player} raises the rent of {square} to {rent}.", player, facts, square=square, rent=rent
        )
        self.end_turn()

    def _go_to_jail(self) -> None:
        self.player.jailed = True
        self.tell("jail", "{player} is in jail, and will miss a turn.", self.player)
        self.end_turn()

    def _try_luck(self) -> None:
        player = self.player
        [die] = self.roll(player)
        if die in GOOD_LUCK:
            amount, facts = self._draw_amount(*self.settings.luck_gain)
            self.tell("luck", "Good luck: {amount}!", player, facts, amount=money(amount))
            self.pay(BANK, player, amount, "luck", msg("good luck"))
            self.end_turn()
        elif die in BAD_LUCK:
            amount, facts = self._draw_amount(*self.settings.luck_loss)
            self.tell("luck", "Bad luck: {amount}!", player, facts, amount=money(amount))
            self._settle(Debt(amount, BANK))
        else:
            self.jump(player, JAIL)
            self._go_to_jail()

    def _draw_amount(self, low: int, high: int) -> tuple[int, Facts]:
        drawn = self.draw(high - low + 1)
        amount = low + drawn - 1
        return amount, {"amount": amount, "sides": high - low + 1, "dice": [drawn]}

    def _settle(self, debt: Debt) -> None:
        """Pays if the cash covers the debt. Otherwise the player must sell or, with nothing left, is bankrupt."""
        player, here = self.player, self.player.position
        creditor = BANK if debt.creditor is None else self.table.players[debt.creditor]
        reason, what = (
            ("rent", msg("rent at {square}", square=MENTIONS[here])) if creditor else ("luck", msg("bad luck"))
        )
        if player.cash >= debt.amount:
            self.pay(player, creditor, debt.amount, reason, what, {"position": here})
            self.end_turn()
            return
        self.tell(
            "debt",
            "{player} owes {amount} for {what}, but has only {cash}.",
            player,
            {"amount": debt.amount, "creditor": debt.creditor},
            amount=money(debt.amount),
            what=what,
            cash=money(player.cash),
        )
        if self._holdings(player):
            self.table.phase = debt
        else:
            self.hand_over(player, creditor, player.cash, reason, what, {"position": here})
            self.knock_out(player, "bankruptcy")

    def _sell(self, position: int) -> None:
        self.table.ownership = ownership.after_selling(self.table.ownership, position)
        what = msg("selling {square}", square=MENTIONS[position])
        self.pay(BANK, self.player, price(position) // 2, "sale", what, {"position": position})

    def after_payment(self) -> None:
        target = self.settings.cash_target
        if target is None:
            return
        for player in self.still_in():
            if player.cash >= target:
                text = msg("{player} wins, as the first to hold {target}.", player=player, target=money(target))
                self.finish([player], "cash_target", text)

    def withdraw(self, player: Player) -> None:
        for position in self._holdings(player):
            self.table.ownership = ownership.after_selling(self.table.ownership, position)
        self.hand_over(player, BANK, player.cash, "resignation", FOR_RESIGNING)
        self.knock_out(player, "resigned")

    def worth(self, player: Player) -> int:
        return player.cash + property_value(self.table.ownership, player.seat)

    def _holdings(self, player: Player) -> list[int]:
        return ownership.held_by(self.table.ownership, player.seat)

    # What the players see.

    def deeds(self) -> list[Deed]:
        return list(deeds(self.setup, self.table.ownership))

    def panel(self) -> dict[str, Text]:
        return {phrase("Ownership"): as_text(str(self.table.ownership).zfill(ownership.DIGITS))}

    @classmethod
    def board(cls, setup: Setup[TenSettings]) -> Board:
        return board.drawn(setup.settings)

    def square(self, position: int) -> Text:
        return MENTIONS[position]

    def square_count(self) -> int:
        return len(MENTIONS)
