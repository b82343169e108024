"""Debts wait in one queue, and each is paid as soon as it is first and the cash covers it."""

from collections.abc import Collection

from minipoly_server.rules.classic import mortgages
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Debt
from minipoly_server.rules.game import BANK
from minipoly_server.rules.table import Player
from minipoly_shared.events import Facts
from minipoly_shared.i18n import Text, msg

FEEDS_THE_POT = ("tax", "fine", "card")


def charge(
    game: Position,
    debtor: Player,
    creditor: Player | None,
    amount: int,
    reason: str,
    what: Text,
    position: int | None = None,
) -> None:
    """Queues a payment, and makes it at once if it can be. `position` is the square that it is for, if any."""
    if not amount:
        return
    debt = Debt(debtor.seat, creditor.seat if creditor else BANK, amount, reason, what.english, what.i18n, position)
    game.table.debts.append(debt)
    settle(game)
    if game.table.debts:
        facts: Facts = {"amount": amount, "creditor": debt.creditor}
        game.tell("debt", "{player} owes {debt}.", debtor, facts, debt=described(game, debt))


def charge_interest(game: Position, receiver: Player, positions: Collection[int]) -> None:
    mortgages.note_interest_paid(game, positions)
    charge(game, receiver, BANK, mortgages.interest_due(game, positions), "interest", msg("mortgage interest"))


def settle(game: Position) -> None:
    table = game.table
    while table.debts and table.players[table.debts[0].debtor].cash >= table.debts[0].amount:
        debt = table.debts.pop(0)
        if debt.creditor is BANK and debt.reason in FEEDS_THE_POT and game.settings.free_parking_pot:
            table.pot += debt.amount
        facts: Facts = {} if debt.position is None else {"position": debt.position}
        what = Text(debt.what, debt.what_i18n)
        game.pay(table.players[debt.debtor], creditor_of(game, debt), debt.amount, debt.reason, what, facts)


def owed_by(game: Position, seat: int) -> int:
    return sum(debt.amount for debt in game.table.debts if debt.debtor == seat)


def creditor_of(game: Position, debt: Debt) -> Player | None:
    return BANK if debt.creditor is None else game.table.players[debt.creditor]


def described(game: Position, debt: Debt) -> Text:
    """Words that follow "owes"."""
    amount, what = game.money(debt.amount), Text(debt.what, debt.what_i18n)
    if creditor := creditor_of(game, debt):
        return msg("{creditor} {amount} for {what}", creditor=creditor, amount=amount, what=what)
    return msg("the bank {amount} for {what}", amount=amount, what=what)
