"""The single steps by which a player changes their own properties: build, sell, mortgage and lift."""

from minipoly_server.rules.classic import auction, buildings, debts, mortgages, titles
from minipoly_server.rules.classic.position import Position
from minipoly_server.rules.classic.table import Release
from minipoly_server.rules.table import Player
from minipoly_shared.i18n import Text, msg
from minipoly_shared.menu import Option

_STEPS = {
    "build": buildings.build,
    "sell": buildings.sell,
    "sell_all": buildings.sell_all,
    "mortgage": mortgages.mortgage,
    "lift": mortgages.lift,
}
_IN_DEBT = msg("Pay what you owe first.")
_MOVE_IS_KNOWN = msg("Wait until the player who is leaving jail has moved.")


def options(game: Position, player: Player) -> list[Option]:
    """Every step that the player may take now."""
    held = titles.held_by(game, player.seat)
    if why_not_spend(game, player):
        return ways_to_raise_cash(game, held)
    cash = spendable(game, player)
    return [
        *buildings.build_options(game, held, cash),
        *mortgages.lift_options(game, held, cash),
        *ways_to_raise_cash(game, held),
    ]


def ways_to_raise_cash(game: Position, held: titles.Holdings) -> list[Option]:
    return mortgages.mortgage_options(game, held) + buildings.sell_options(game, held)


def spendable(game: Position, player: Player) -> int:
    return player.cash - auction.leading_bid(game, player)


def why_not_spend(game: Position, player: Player) -> Text | None:
    """Someone who owes the jail's fine has already rolled, so everyone knows where they will land."""
    if not game.table.debts:
        return None
    if debts.owed_by(game, player.seat):
        return _IN_DEBT
    return _MOVE_IS_KNOWN if isinstance(game.table.phase, Release) else None


def is_step(option_id: str) -> bool:
    return option_id.partition(":")[0] in _STEPS


def take(game: Position, player: Player, option_id: str) -> None:
    """Takes a step that is among the player's `options`."""
    action, _, position = option_id.partition(":")
    _STEPS[action](game, player, game.places[int(position)])
