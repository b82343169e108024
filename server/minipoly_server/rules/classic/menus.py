"""What a player may do at each point of a turn, and in debt. The usual thing comes first."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minipoly_server.rules.classic import buildings, debts, jail, mortgages, titles, trade
from minipoly_server.rules.classic.drawing import rent_range
from minipoly_server.rules.classic.table import Debt
from minipoly_server.rules.table import Player
from minipoly_shared.menu import Menu, Option

if TYPE_CHECKING:
    from minipoly_server.rules.classic.game import Classic

_ROLL = Option("roll", "Roll the dice")
_END = Option("end", "End your turn")


def before_rolling(game: Classic, player: Player) -> Menu:
    if player.jailed:
        prompt = f"You are in jail: try {jail.TRIES + 1 - jail.tries_left(game, player)} of {jail.TRIES} for a double"
        first = jail.ways_out(game, player)
    else:
        prompt, first = ("A double: roll again" if game.table.this_turn.doubles else "Your turn"), [_ROLL]
    return Menu(seat=player.seat, prompt=prompt, default="roll", options=first + _business(game, player))


def before_ending(game: Classic, player: Player) -> Menu:
    return Menu(seat=player.seat, prompt="Finish your turn", default="end", options=[_END, *_business(game, player)])


def for_sale(game: Classic, player: Player) -> Menu:
    place = game.places[player.position]
    details = [f"{rent_range(place)}.", titles.holders(game, place)]
    leave = Option("pass", "Put it up for auction" if game.settings.auctions else "Leave it with the bank")
    if player.cash >= place.price:
        details.append(f"You have ${player.cash}.")
        options = [Option("buy", f"Buy {place.name} for ${place.price}"), leave]
    else:
        details.append(f"It costs ${place.price} and you have ${player.cash}. To buy it, raise the rest first.")
        options = [leave, *_ways_to_raise_cash(game, titles.held_by(game, player.seat))]
    return Menu(seat=player.seat, prompt=f"{place.name} is for sale", details=details, default="pass", options=options)


def in_debt(game: Classic, debt: Debt) -> Menu:
    debtor = game.table.players[debt.debtor]
    options = _ways_to_raise_cash(game, titles.held_by(game, debtor.seat))
    details = [f"You have ${debtor.cash}, so you need ${debt.amount - debtor.cash} more."]
    if (most := titles.raisable(game, debtor)) < debt.amount:
        details.append(f"Selling and mortgaging everything would leave you with only ${most}.")
        taker = creditor.name if (creditor := debts.creditor_of(game, debt)) else "the bank"
        options.insert(0, Option("bankrupt", f"Go bankrupt: {taker} takes all, and you are out"))
        default = "bankrupt"
    else:
        default = min(options, key=lambda option: _sacrifice(game, option)).id
    return Menu(
        seat=debtor.seat,
        prompt=f"You owe {debts.described(game, debt)}",
        details=details,
        default=default,
        options=options + trade.trade_options(game),
    )


def _business(game: Classic, player: Player) -> list[Option]:
    held = titles.held_by(game, player.seat)
    return [
        *buildings.build_options(game, player, held),
        *mortgages.lift_options(game, player, held),
        *_ways_to_raise_cash(game, held),
        *trade.trade_options(game),
    ]


def _ways_to_raise_cash(game: Classic, held: titles.Holdings) -> list[Option]:
    return mortgages.mortgage_options(game, held) + buildings.sell_options(game, held)


def _sacrifice(game: Classic, option: Option) -> tuple[bool, int]:
    """Orders the ways to raise cash. A mortgage loses a tenth and a sale half, so mortgages come first."""
    action, _, position = option.id.partition(":")
    place = game.places[int(position)]
    if action == "mortgage":
        return False, place.mortgage
    return True, place.house_refund if action == "sell" else buildings.refund(game, place.group)
