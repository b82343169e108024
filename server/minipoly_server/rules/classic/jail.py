"""Jail, and the three ways out: the fine, a card, or a double."""

from minipoly_server.rules.classic import debts
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Release
from minipoly_server.rules.game import BANK
from minipoly_server.rules.menus import make_option
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import Text, msg
from minipoly_shared.menu import Option

TRIES = 3


def imprison(game: Position, player: Player) -> None:
    """Going to jail ends the turn, without salary."""
    game.jump(player, game.layout.jail.position)
    player.jailed = True
    game.tell("jail", "{player} is locked up.", player)
    game.table.phase = "over"


def ways_out(game: Position, player: Player) -> list[Option]:
    fine = game.layout.jail.charge
    if tries_left(game, player) == 1:
        options = [make_option("roll", msg("Roll for a double, and pay {fine} if it fails", fine=game.money(fine)))]
    else:
        options = [make_option("roll", msg("Roll for a double"))]
    if player.cash >= fine:
        options.append(make_option("pay_fine", msg("Pay the {fine} fine", fine=game.money(fine)), cost=fine))
    if game.table.jail_cards.get(player.seat):
        options.append(make_option("use_card", msg("Use your jail card")))
    return options


def tries_left(game: Position, player: Player) -> int:
    return TRIES - game.table.jail_failures.get(player.seat, 0)


def pay_fine(game: Position, player: Player) -> None:
    _charge_fine(game, player)
    release(game, player, msg("{player} leaves jail.", player=player))


def use_card(game: Position, player: Player) -> None:
    game.table.jail_cards[player.seat].pop(0)
    release(game, player, msg("{player} uses a card to leave jail.", player=player))


def fail_to_roll_out(game: Position, player: Player, roll: int) -> None:
    failures = game.table.jail_failures
    failures[player.seat] = failures.get(player.seat, 0) + 1
    if tries_left(game, player):
        game.tell("jail", "{player} stays in jail.", player)
        game.table.phase = "end"
    else:
        game.table.phase = Release(roll)
        _charge_fine(game, player)


def release(game: Position, player: Player, text: Text) -> None:
    player.jailed = False
    game.table.jail_failures.pop(player.seat, None)
    game.announce("release", text, {"seat": player.seat})


def _charge_fine(game: Position, player: Player) -> None:
    debts.charge(game, player, BANK, game.layout.jail.charge, "fine", msg("the jail fine"))
