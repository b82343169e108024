"""A bot written against the released library. It builds, bids and accepts offers. Run: python live_bot.py LINK"""

import sys

from minipoly_client import Menu, State, play


def keen(state: State, menu: Menu) -> str:
    """It leaves all buying to auctions, so that there are some."""
    wanted = (option.id for option in menu.options if option.id.partition(":")[0] in ("accept", "bid", "build"))
    return next(wanted, menu.default)


if __name__ == "__main__":
    print(play(keen, sys.argv[1], name="Bot").result.winners)
