"""The `computer` of `ten` and `mini`."""

from minipoly_server.rules.registry import AnyGame
from minipoly_shared.menu import Choice, Menu


def eager(game: AnyGame, menu: Menu) -> Choice:
    """Buys and renovates whenever it can. Otherwise it takes the default: in debt, selling the cheapest property."""
    for option in menu.options:
        if option.id in ("buy", "renovate"):
            return Choice(option.id)
    return Choice(menu.default)
