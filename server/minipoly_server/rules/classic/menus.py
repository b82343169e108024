"""What a player may do at each point of a turn, and in debt. The usual thing comes first."""

from minipoly_server.rules.classic import buildings, debts, jail, mortgages, titles, trade
from minipoly_server.rules.classic.drawing import rent_range
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Debt
from minipoly_server.rules.menus import LEAVE_WITH_BANK, YOUR_TURN, buy_menu, buy_option, make_menu, make_option
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import money, msg
from minipoly_shared.menu import Menu, Option

_ROLL = make_option("roll", msg("Roll the dice"))
_END = make_option("end", msg("End your turn"))


def before_rolling(game: Position, player: Player) -> Menu:
    if player.jailed:
        attempt = jail.TRIES + 1 - jail.tries_left(game, player)
        prompt = msg("You are in jail: try {attempt} of {tries} for a double", attempt=attempt, tries=jail.TRIES)
        first = jail.ways_out(game, player)
    else:
        prompt = msg("A double: roll again") if game.table.this_turn.doubles else YOUR_TURN
        first = [_ROLL]
    return make_menu("roll", player, prompt, first + _property_options(game, player), default="roll")


def before_ending(game: Position, player: Player) -> Menu:
    options = [_END, *_property_options(game, player)]
    return make_menu("end", player, msg("Finish your turn"), options, default="end")


def for_sale(game: Position, player: Player) -> Menu:
    place, cash = game.places[player.position], money(player.cash)
    label = msg("Put it up for auction") if game.settings.auctions else LEAVE_WITH_BANK
    leave = make_option("pass", label, position=place.position)
    if player.cash >= place.price:
        means = msg("You have {cash}.", cash=cash)
        options = [buy_option(place.position, place.mention, place.price), leave]
    else:
        means = msg(
            "It costs {price} and you have {cash}. To buy it, raise the rest first.",
            price=money(place.price),
            cash=cash,
        )
        options = [leave, *_ways_to_raise_cash(game, titles.held_by(game, player.seat))]
    details = [msg("{rents}.", rents=rent_range(place)), titles.holders(game, place), means]
    return buy_menu(player, place.mention, place.price, options, details)


def in_debt(game: Position, debt: Debt) -> Menu:
    debtor = game.table.players[debt.debtor]
    options = _ways_to_raise_cash(game, titles.held_by(game, debtor.seat))
    cash, short = money(debtor.cash), money(debt.amount - debtor.cash)
    details = [msg("You have {cash}, so you need {short} more.", cash=cash, short=short)]
    if (most := titles.raisable(game, debtor)) < debt.amount:
        details.append(msg("Selling and mortgaging everything would leave you with only {most}.", most=money(most)))
        options.insert(0, _bankrupt_option(debts.creditor_of(game, debt)))
        default = "bankrupt"
    else:
        default = min(options, key=_loss).id
    return make_menu(
        "debt",
        debtor,
        msg("You owe {debt}", debt=debts.described(game, debt)),
        options + trade.trade_options(game),
        default=default,
        details=details,
        waiting=msg("{player} owes {amount}, and must raise cash.", player=debtor, amount=money(debt.amount)),
        facts={"amount": debt.amount, "creditor": debt.creditor},
    )


def _bankrupt_option(creditor: Player | None) -> Option:
    if creditor:
        return make_option("bankrupt", msg("Go bankrupt: {creditor} takes all, and you are out", creditor=creditor))
    return make_option("bankrupt", msg("Go bankrupt: the bank takes all, and you are out"))


def _property_options(game: Position, player: Player) -> list[Option]:
    held = titles.held_by(game, player.seat)
    return [
        *buildings.build_options(game, player, held),
        *mortgages.lift_options(game, player, held),
        *_ways_to_raise_cash(game, held),
        *trade.trade_options(game),
    ]


def _ways_to_raise_cash(game: Position, held: titles.Holdings) -> list[Option]:
    return mortgages.mortgage_options(game, held) + buildings.sell_options(game, held)


def _loss(option: Option) -> tuple[bool, int]:
    """Orders the ways to raise cash. A mortgage loses a tenth and a sale half, so mortgages come first."""
    return not option.id.startswith("mortgage:"), -(option.cost or 0)
