"""A turn of the 40-square game, in the order of its rulebook."""

from minipoly_server.rules.classic import auction, bankruptcy, buildings, debts, jail, landing, menus, mortgages, trade
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Auction, Drafting, Offer, Release
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import Text, msg
from minipoly_shared.menu import Args, Menu

DOUBLES_TO_JAIL = 3


def ask(game: Position) -> Menu:
    table = game.table
    match table.interruption:
        case None if table.debts:
            return menus.in_debt(game, table.debts[0])
        case None if table.phase == "roll":
            return menus.before_rolling(game, game.player)
        case None if table.phase == "buy":
            return menus.for_sale(game, game.player)
        case None:
            return menus.before_ending(game, game.player)
        case Auction():
            return auction.menu(game, table.interruption)
        case Drafting():
            return trade.drafting_menu(game, table.interruption)
        case Offer():
            return trade.offer_menu(game, table.interruption)


def answer(game: Position, option: str, args: Args) -> None:
    table = game.table
    match table.interruption:
        case None:
            player = table.players[table.debts[0].debtor if table.debts else table.turn]
            action, _, position = option.partition(":")
            if position:
                _ON_A_PROPERTY[action](game, player, game.places[int(position)])
            else:
                _ACTIONS[action](game, player)
        case Auction():
            auction.answer(game, table.interruption, option, args)
        case Drafting():
            trade.answer_drafting(game, table.interruption, option, args)
        case Offer():
            trade.answer_offer(game, table.interruption, option, args)
    advance(game)


def advance(game: Position) -> None:
    """Plays all that needs no decision, up to the next menu."""
    table = game.table
    while not table.interruption:
        debts.settle(game)
        if table.debts:
            return
        if isinstance(table.phase, Release):
            _move_out_of_jail(game, game.player, table.phase.roll, msg("{player} leaves jail.", player=game.player))
        elif table.phase != "over":
            return
        elif not table.repossessed:
            game.end_turn()
        elif (position := table.repossessed.pop(0)) not in table.titles:  # Someone may have landed there since.
            auction.begin(game, game.places[position])


def _roll(game: Position, player: Player) -> None:
    first, second = game.roll(player, 2)
    counted = game.table.this_turn
    if player.jailed and first == second:
        _move_out_of_jail(game, player, first + second, msg("{player} rolls a double, and leaves jail.", player=player))
    elif player.jailed:
        jail.fail_to_roll_out(game, player, first + second)
    elif first == second and counted.doubles + 1 == DOUBLES_TO_JAIL:
        game.tell("third_double", "That is a third double for {player}.", player)
        jail.imprison(game, player)
    else:
        counted.doubles = counted.doubles + 1 if first == second else 0
        game.table.phase = game.table.after_move()
        landing.move(game, player, first + second)


def _move_out_of_jail(game: Position, player: Player, roll: int, text: Text) -> None:
    """There is no extra roll, even after a double."""
    jail.release(game, player, text)
    game.table.phase = "end"
    landing.move(game, player, roll)


def _end(game: Position, player: Player) -> None:
    game.table.phase = "over"


def _draft_an_offer(game: Position, player: Player) -> None:
    game.table.interruption = Drafting(player.seat)


def _go_bankrupt(game: Position, player: Player) -> None:
    bankruptcy.go_out(game, player, "bankruptcy")


_ACTIONS = {
    "roll": _roll,
    "pay_fine": jail.pay_fine,
    "use_card": jail.use_card,
    "buy": landing.buy,
    "pass": landing.leave_unbought,
    "trade": _draft_an_offer,
    "bankrupt": _go_bankrupt,
    "end": _end,
}
_ON_A_PROPERTY = {
    "build": buildings.build,
    "sell": buildings.sell,
    "sell_all": buildings.sell_all,
    "mortgage": mortgages.mortgage,
    "lift": mortgages.lift,
}
