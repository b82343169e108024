"""Jail, and the three ways out: the fine, a card, or a double."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minipoly_server.rules.classic import debts
from minipoly_server.rules.classic.table import Release
from minipoly_server.rules.game import BANK
from minipoly_server.rules.table import Player
from minipoly_shared.menu import Option

if TYPE_CHECKING:
    from minipoly_server.rules.classic.game import Classic

TRIES = 3


def imprison(game: Classic, player: Player) -> None:
    """Going to jail ends the turn, without salary."""
    game.jump(player, game.layout.jail.position)
    player.jailed = True
    game.tell("jail", player, f"{player.name} is locked up.")
    game.table.phase = "over"


def ways_out(game: Classic, player: Player) -> list[Option]:
    fine = game.layout.jail.charge
    last_try = tries_left(game, player) == 1
    options = [Option("roll", f"Roll for a double, and pay ${fine} if it fails" if last_try else "Roll for a double")]
    if player.cash >= fine:
        options.append(Option("pay_fine", f"Pay the ${fine} fine"))
    if game.table.jail_cards.get(player.seat):
        options.append(Option("use_card", "Use your jail card"))
    return options


def tries_left(game: Classic, player: Player) -> int:
    return TRIES - game.table.jail_failures.get(player.seat, 0)


def pay_fine(game: Classic, player: Player) -> None:
    _charge_fine(game, player)
    release(game, player, "leaves jail")


def use_card(game: Classic, player: Player) -> None:
    game.table.jail_cards[player.seat].pop(0)
    release(game, player, "uses a card to leave jail")


def fail_to_roll_out(game: Classic, player: Player, roll: int) -> None:
    failures = game.table.jail_failures
    failures[player.seat] = failures.get(player.seat, 0) + 1
    if tries_left(game, player):
        game.tell("jail", player, f"{player.name} stays in jail.")
        game.table.phase = "end"
    else:
        game.table.phase = Release(roll)
        _charge_fine(game, player)


def release(game: Classic, player: Player, how: str) -> None:
    player.jailed = False
    game.table.jail_failures.pop(player.seat, None)
    game.tell("release", player, f"{player.name} {how}.")


def _charge_fine(game: Classic, player: Player) -> None:
    debts.charge(game, player, BANK, game.layout.jail.charge, "fine", "the jail fine")
