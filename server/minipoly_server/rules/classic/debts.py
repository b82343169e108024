"""Debts wait in one queue, and each is paid as soon as it is first and the cash covers it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from minipoly_server.rules.classic import mortgages
from minipoly_server.rules.classic.table import Debt
from minipoly_server.rules.game import BANK
from minipoly_server.rules.table import Player

if TYPE_CHECKING:
    from minipoly_server.rules.classic.game import Classic

FEEDS_THE_POT = ("tax", "fine", "card")


def charge(game: Classic, debtor: Player, creditor: Player | None, amount: int, reason: str, what: str) -> None:
    if not amount:
        return
    debt = Debt(debtor.seat, creditor.seat if creditor else BANK, amount, reason, what)
    game.table.debts.append(debt)
    settle(game)
    if game.table.debts:
        game.tell("debt", debtor, f"{debtor.name} owes {described(game, debt)}.")


def charge_interest(game: Classic, receiver: Player, positions: Iterable[int]) -> None:
    charge(game, receiver, BANK, mortgages.interest_due(game, positions), "interest", "mortgage interest")


def settle(game: Classic) -> None:
    table = game.table
    while table.debts and table.players[table.debts[0].debtor].cash >= table.debts[0].amount:
        debt = table.debts.pop(0)
        if debt.creditor is BANK and debt.reason in FEEDS_THE_POT and game.settings.free_parking_pot:
            table.pot += debt.amount
        game.pay(table.players[debt.debtor], creditor_of(game, debt), debt.amount, debt.reason, debt.what)


def owed_by(game: Classic, seat: int) -> int:
    return sum(debt.amount for debt in game.table.debts if debt.debtor == seat)


def creditor_of(game: Classic, debt: Debt) -> Player | None:
    return BANK if debt.creditor is None else game.table.players[debt.creditor]


def described(game: Classic, debt: Debt) -> str:
    creditor = creditor_of(game, debt)
    return f"{creditor.name if creditor else 'the bank'} ${debt.amount} for {debt.what}"
