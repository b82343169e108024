"""What a player may do at each point of a turn, and in debt. The usual thing comes first."""

from minipoly_server.rules.classic import buildings, debts, estate, jail, raising, titles, trade_menus
from minipoly_server.rules.classic.drawing import rent_range
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Debt
from minipoly_server.rules.menus import LEAVE_WITH_BANK, YOUR_TURN, buy_menu, buy_option, make_menu, make_option
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import Text, joined, listed, msg, plural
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
    return _turn_menu(game, player, prompt, first)


def before_ending(game: Position, player: Player) -> Menu:
    return _turn_menu(game, player, msg("Finish your turn"), [_END])


def for_sale(game: Position, player: Player) -> Menu:
    place, cash = game.places[player.position], game.money(player.cash)
    label = msg("Put it up for auction") if game.settings.auctions else LEAVE_WITH_BANK
    leave = make_option("pass", label, position=place.position)
    if player.cash >= place.price:
        means = msg("You have {cash}.", cash=cash)
        options = [buy_option(place.position, place.mention, place.price, game.currency), leave]
    else:
        means = msg(
            "It costs {price} and you have {cash}. To buy it, raise the rest first.",
            price=game.money(place.price),
            cash=cash,
        )
        options = [leave, *estate.ways_to_raise_cash(game, titles.held_by(game, player.seat))]
    details = [msg("{rents}.", rents=rent_range(place)), titles.holders(game, place), means]
    return buy_menu(player, place.mention, place.price, options, details)


def in_debt(game: Position, debt: Debt) -> Menu:
    debtor = game.table.players[debt.debtor]
    options = estate.ways_to_raise_cash(game, titles.held_by(game, debtor.seat))
    short, facts = debt.amount - debtor.cash, dict[str, object](amount=debt.amount, creditor=debt.creditor)
    details = [msg("You have {cash}, so you need {short} more.", cash=game.money(debtor.cash), short=game.money(short))]
    no_trade = trade_menus.why_no_draft(game, debtor.seat)
    if (most := titles.raisable(game, debtor)) < debt.amount:
        details.append(
            msg("Selling and mortgaging everything would leave you with only {most}.", most=game.money(most))
        )
        options.insert(0, _bankrupt_option(debts.creditor_of(game, debt), may_trade=not no_trade))
        default = "bankrupt"
    elif game.settings.live:
        way = raising.for_debts(game, debtor)
        options.insert(0, _raise_cash_option(game, way))
        facts["cheapest"] = {"mortgage": sorted(way.mortgaged), "sell": sorted(way.sold), "raised": way.raised}
        default = "raise_cash"
    else:
        default = min(options, key=_loss).id
    return make_menu(
        "debt",
        debtor,
        msg("You owe {debt}", debt=debts.described(game, debt)),
        options if no_trade else [*options, trade_menus.TRADE],
        default=default,
        details=[*details, no_trade] if no_trade else details,
        waiting=msg("{player} owes {amount}, and must raise cash.", player=debtor, amount=game.money(debt.amount)),
        facts=facts,
    )


def _turn_menu(game: Position, player: Player, prompt: Text, first: list[Option]) -> Menu:
    """Its details say why building or trading is missing from it."""
    options = first + estate.options(game, player)
    details = buildings.reasons_not_to_build(game, titles.held_by(game, player.seat), player.cash)
    if no_trade := trade_menus.why_no_draft(game, player.seat):
        details.append(no_trade)
    else:
        options.append(trade_menus.TRADE)
    return make_menu(first[0].id, player, prompt, options, default=first[0].id, details=details)


def _bankrupt_option(creditor: Player | None, *, may_trade: bool) -> Option:
    if creditor:
        label = msg("Go bankrupt: {creditor} takes all, and you are out", creditor=creditor)
    else:
        label = msg("Go bankrupt: the bank takes all, and you are out")
    if may_trade:
        return make_option("bankrupt", label, confirm=msg("You will be out for good. A trade might still save you."))
    return make_option("bankrupt", label, confirm=msg("You will be out for good."))


def _raise_cash_option(game: Position, way: raising.Way) -> Option:
    parts = []
    if way.sold:
        streets = listed(game.places[position] for position in sorted({*way.sold}))
        parts.append(
            plural(
                "sell {count} building on {squares}",
                "sell {count} buildings on {squares}",
                count=len(way.sold),
                squares=streets,
            )
        )
    if way.mortgaged:
        parts.append(msg("mortgage {squares}", squares=listed(game.places[each] for each in sorted(way.mortgaged))))
    label = msg("Raise {total} the cheapest way: {steps}", total=game.money(way.raised), steps=joined(parts, "commas"))
    return make_option("raise_cash", label, cost=-way.raised)


def _loss(option: Option) -> tuple[bool, int]:
    """Orders the ways to raise cash. A mortgage loses a tenth and a sale half, so mortgages come first."""
    return not option.id.startswith("mortgage:"), -(option.cost or 0)
