"""A turn of the ten-space game, in the order of its rulebook."""

from dataclasses import dataclass
from typing import Literal

from minipoly_server.rules.game import BANK, Game
from minipoly_server.rules.menus import buy_menu, roll_menu
from minipoly_server.rules.setup import Setup
from minipoly_server.rules.table import Player, Table
from minipoly_server.rules.ten import board, ownership
from minipoly_server.rules.ten.board import GO, JAIL, LUCK, NAMES, price
from minipoly_server.rules.ten.deeds import deeds, property_value
from minipoly_server.rules.ten.settings import HELP, PRESETS, TenSettings
from minipoly_shared.board import Board
from minipoly_shared.menu import Args, Menu, Option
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
    title = "Text-Based Monopoly"
    help = HELP
    presets = PRESETS
    settings_type = TenSettings
    table_type = TenTable

    def begin_turn(self) -> None:
        self.table.phase = "roll"
        if self.player.jailed:
            self.player.jailed = False
            self.tell("missed_turn", self.player, f"{self.player.name} misses a turn in jail.")
            self.end_turn()

    def ask(self) -> Menu:
        player = self.player
        here = player.position
        match self.table.phase:
            case "roll":
                return roll_menu(player)
            case "luck":
                return roll_menu(player, "Try your luck", "Roll for luck")
            case "buy":
                return buy_menu(player, NAMES[here], price(here), board.rent_label(self.settings, here))
            case "renovate":
                return self._renovate_menu(here)
            case debt:
                return self._sell_menu(debt)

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
                self._end_with("pass", f"leaves {NAMES[here]} with the bank")
            case "renovate", "renovate":
                self._renovate(here)
            case "renovate", _:
                self._end_with("pass", f"leaves {NAMES[here]} as it is")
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
            self._offer("buy", price(here))
        elif owner != player.seat:
            self._settle(Debt(board.rent(self.settings, here, renovated, die), owner))
        elif board.is_house(here) and not renovated:
            self._offer("renovate", self.settings.renovation_cost)
        else:
            self.end_turn()

    def _offer(self, action: Literal["buy", "renovate"], cost: int) -> None:
        if self.player.cash >= cost:
            self.table.phase = action
        else:
            self._end_with("cannot_afford", f"cannot afford ${cost} to {action} {NAMES[self.player.position]}")

    def _buy(self, here: int) -> None:
        self.table.ownership = ownership.after_buying(self.table.ownership, here, self.player.seat)
        self.pay(self.player, BANK, price(here), "purchase", NAMES[here])
        self.end_turn()

    def _renovate(self, here: int) -> None:
        self.table.ownership = ownership.after_renovating(self.table.ownership, here)
        self.pay(self.player, BANK, self.settings.renovation_cost, "renovation", f"renovating {NAMES[here]}")
        self._end_with("renovate", f"raises the rent of {NAMES[here]} to ${board.house_rent(here, renovated=True)}")

    def _go_to_jail(self) -> None:
        self.player.jailed = True
        self._end_with("jail", "is in jail, and will miss a turn")

    def _try_luck(self) -> None:
        [die] = self.roll(self.player)
        if die in GOOD_LUCK:
            self.pay(BANK, self.player, self._luck("Good", *self.settings.luck_gain), "luck", "good luck")
            self.end_turn()
        elif die in BAD_LUCK:
            self._settle(Debt(self._luck("Bad", *self.settings.luck_loss), BANK))
        else:
            self.jump(self.player, JAIL)
            self._go_to_jail()

    def _luck(self, quality: str, low: int, high: int) -> int:
        drawn = self.draw("luck", self.player, high - low + 1, lambda value: f"{quality} luck: ${low + value - 1}!")
        return low + drawn - 1

    def _settle(self, debt: Debt) -> None:
        """Pays if the cash covers the debt. Otherwise the player must sell or, with nothing left, is bankrupt."""
        player = self.player
        creditor = BANK if debt.creditor is None else self.table.players[debt.creditor]
        reason, what = ("rent", f"rent at {NAMES[player.position]}") if creditor else ("luck", "bad luck")
        if player.cash >= debt.amount:
            self.pay(player, creditor, debt.amount, reason, what)
            self.end_turn()
            return
        self.tell("debt", player, f"{player.name} owes ${debt.amount} for {what}, but has only ${player.cash}.")
        if self._holdings(player):
            self.table.phase = debt
        else:
            self.hand_over(player, creditor, player.cash, reason, what)
            self.knock_out(player, "bankruptcy")

    def _sell(self, position: int) -> None:
        self.table.ownership = ownership.after_selling(self.table.ownership, position)
        self.pay(BANK, self.player, price(position) // 2, "sale", f"selling {NAMES[position]}")

    def after_payment(self) -> None:
        target = self.settings.cash_target
        if target is None:
            return
        for player in self.still_in():
            if player.cash >= target:
                self.finish([player], "cash_target", f"{player.name} wins, as the first to hold ${target}.")

    def withdraw(self, player: Player) -> None:
        for position in self._holdings(player):
            self.table.ownership = ownership.after_selling(self.table.ownership, position)
        self.hand_over(player, BANK, player.cash, "resignation", "resigning")
        self.knock_out(player, "resigned")

    def worth(self, player: Player) -> int:
        return player.cash + property_value(self.table.ownership, player.seat)

    def _holdings(self, player: Player) -> list[int]:
        return ownership.held_by(self.table.ownership, player.seat)

    def _end_with(self, kind: str, news: str) -> None:
        self.tell(kind, self.player, f"{self.player.name} {news}.")
        self.end_turn()

    # What the players see.

    def _renovate_menu(self, here: int) -> Menu:
        bare, renovated = board.house_rent(here, renovated=False), board.house_rent(here, renovated=True)
        return Menu(
            seat=self.player.seat,
            prompt=f"{NAMES[here]} can be renovated",
            details=[f"Its rent would rise from ${bare} to ${renovated}. You have ${self.player.cash}."],
            default="pass",
            options=[
                Option("renovate", f"Renovate {NAMES[here]} for ${self.settings.renovation_cost}"),
                Option("pass", "Leave it as it is"),
            ],
        )

    def _sell_menu(self, debt: Debt) -> Menu:
        held = self._holdings(self.player)
        return Menu(
            seat=self.player.seat,
            prompt=f"You owe ${debt.amount} and have ${self.player.cash}: sell a property",
            details=["A sale brings half the price, and any renovation is lost."],
            default=f"sell:{min(held, key=price)}",
            options=[Option(f"sell:{each}", f"Sell {NAMES[each]} for ${price(each) // 2}") for each in held],
        )

    def deeds(self) -> list[Deed]:
        return list(deeds(self.setup, self.table.ownership))

    def panel(self) -> dict[str, str]:
        return {"Ownership": str(self.table.ownership).zfill(ownership.DIGITS)}

    @classmethod
    def board(cls, setup: Setup[TenSettings]) -> Board:
        return board.drawn(setup.settings)

    def square_name(self, position: int) -> str:
        return NAMES[position]

    def square_count(self) -> int:
        return len(NAMES)
