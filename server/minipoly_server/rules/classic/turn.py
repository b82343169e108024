"""A turn of the 40-square game, in the order of its rulebook."""

from minipoly_server.rules.classic import (
    auction,
    bankruptcy,
    debts,
    estate,
    jail,
    landing,
    menus,
    mortgages,
    plans,
    raising,
    standing_offers,
    trade_menus,
    undo,
)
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
            return trade_menus.drafting_menu(game, table.interruption)
        case Offer():
            return trade_menus.offer_menu(game, table.interruption)


def answer(game: Position, player: Player, option: str, args: Args) -> None:
    """Plays an option of the menu, which is that player's."""
    if estate.is_step(option):
        with undo.recorded(game, player):
            estate.take(game, player, option)
        return
    match interruption := game.table.interruption:
        case None:
            _ACTIONS[option](game, player)
        case Auction():
            auction.answer(game, interruption, option, args)
        case Drafting():
            trade_menus.answer_drafting(game, interruption, option, args)
        case Offer():
            trade_menus.answer_offer(game, interruption, option, args)


def advance(game: Position, mover: Player) -> None:
    """Plays all that follows from a player's move and needs no decision, up to the next menu."""
    table = game.table
    debts.settle(game)
    if isinstance(table.interruption, Drafting) and table.interruption.author != _waited_for(game):
        table.interruption = None  # The debt that the offer was for has been paid.
    standing_offers.drop_lapsed(game)
    while not table.interruption and not table.debts and _play_on(game):
        standing_offers.drop_lapsed(game)
    undo.expire(game, mover)


def _waited_for(game: Position) -> int | None:
    """The seat that has to raise a debt, or else to roll or end its turn."""
    table = game.table
    if table.debts:
        return table.debts[0].debtor
    return table.turn if table.phase in (("roll",) if game.settings.live else ("roll", "end")) else None


def _play_on(game: Position) -> bool:
    """Takes the next step that needs no decision. Returns whether there was one."""
    table = game.table
    if isinstance(table.phase, Release):
        _move_out_of_jail(game, game.player, table.phase.roll, msg("{player} leaves jail.", player=game.player))
    elif table.phase != "over" and not (table.phase == "end" and game.settings.live):
        return False
    elif not table.repossessed:
        table.previous_turn = table.turn
        game.end_turn()
    elif (position := table.repossessed.pop(0)) not in table.titles:  # Someone may have landed there since.
        auction.begin(game, game.places[position])
    return True


def _roll(game: Position, player: Player) -> None:
    first, second = game.roll(player, 2)
    counted, game.table.moments = game.table.this_turn, 0
    mortgages.forget_interest_paid(game, player)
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


def _raise_cash(game: Position, player: Player) -> None:
    plans.carry_out(game, player, raising.for_debts(game, player).plan(game))


def _go_bankrupt(game: Position, player: Player) -> None:
    bankruptcy.go_out(game, player, "bankruptcy")


_ACTIONS = {
    "roll": _roll,
    "pay_fine": jail.pay_fine,
    "use_card": jail.use_card,
    "buy": landing.buy,
    "pass": landing.leave_unbought,
    "trade": _draft_an_offer,
    "raise_cash": _raise_cash,
    "bankrupt": _go_bankrupt,
    "end": _end,
}
