"""Menus that read the same in every ruleset."""

from minipoly_server.rules.table import Player
from minipoly_shared.menu import Menu, Option


def roll_menu(player: Player, prompt: str = "Your turn", label: str = "Roll the die") -> Menu:
    return Menu(seat=player.seat, prompt=prompt, default="roll", options=[Option("roll", label)])


def buy_menu(player: Player, name: str, price: int, rent: str) -> Menu:
    return Menu(
        seat=player.seat,
        prompt=f"{name} is for sale",
        details=[f"Its rent is {rent}. You have ${player.cash}."],
        default="pass",
        options=[Option("buy", f"Buy {name} for ${price}"), Option("pass", "Leave it with the bank")],
    )
