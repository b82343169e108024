"""A bot written against the released library. It uses fields, and prints the winners. Run: python bot.py LINK"""

import sys

from minipoly_client import Choice, Menu, State, play

rounds_with_an_offer = set()


def trader(state: State, menu: Menu) -> str | Choice:
    if menu.option("trade") and state.round not in rounds_with_an_offer:
        rounds_with_an_offer.add(state.round)
        return "trade"
    for option in menu.options:
        if option.id.startswith("offer:") and any(field.name == "give_cash" for field in option.fields):
            return Choice(option.id, {"give_cash": 1})
    if menu.option("buy") and state.player(menu.seat).cash >= 100:
        return "buy"
    return menu.default


if __name__ == "__main__":
    print(play(trader, sys.argv[1], name="Bot").result.winners)
