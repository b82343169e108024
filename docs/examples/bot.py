"""A bot that buys while it has $200. Run it as: python bot.py LINK"""

import sys

from minipoly_client import Menu, State, play


def thrifty(state: State, menu: Menu) -> str:
    me = state.player(menu.seat)
    if menu.option("buy") and me.cash >= 200:
        return "buy"
    return menu.default


if __name__ == "__main__":
    end = play(thrifty, sys.argv[1], name="Thrifty")
    print(end.result.text if end.result else "")
