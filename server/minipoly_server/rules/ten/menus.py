"""The two menus that only the ten-space game has."""

from minipoly_server.rules.menus import make_menu, make_option
from minipoly_server.rules.table import Player
from minipoly_server.rules.ten.board import MENTIONS, house_rent, price
from minipoly_shared.i18n import money, msg
from minipoly_shared.menu import Menu, Option


def renovate_menu(player: Player, cost: int) -> Menu:
    here, square = player.position, MENTIONS[player.position]
    label = msg("Renovate {square} for {cost}", square=square, cost=money(cost))
    detail = msg(
        "Its rent would rise from {bare} to {renovated}. You have {cash}.",
        bare=money(house_rent(here, renovated=False)),
        renovated=money(house_rent(here, renovated=True)),
        cash=money(player.cash),
    )
    return make_menu(
        "renovate",
        player,
        msg("{square} can be renovated", square=square),
        [
            make_option("renovate", label, position=here, cost=cost),
            make_option("pass", msg("Leave it as it is"), position=here),
        ],
        default="pass",
        details=[detail],
        waiting=msg("{player} is deciding whether to renovate {square}.", player=player, square=square),
        facts={"position": here, "price": cost},
    )


def sell_menu(player: Player, held: list[int], amount: int, creditor: int | None) -> Menu:
    return make_menu(
        "debt",
        player,
        msg("You owe {amount} and have {cash}: sell a property", amount=money(amount), cash=money(player.cash)),
        [_sell_option(position) for position in held],
        default=f"sell:{min(held, key=price)}",
        details=[msg("A sale brings half the price, and any renovation is lost.")],
        waiting=msg("{player} owes {amount}, and must raise cash.", player=player, amount=money(amount)),
        facts={"amount": amount, "creditor": creditor},
    )


def _sell_option(position: int) -> Option:
    proceeds = price(position) // 2
    label = msg("Sell {square} for {amount}", square=MENTIONS[position], amount=money(proceeds))
    return make_option(f"sell:{position}", label, position=position, cost=-proceeds)
