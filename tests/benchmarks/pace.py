"""Counts the updates for each roll between four computers in `classic`, and exits 1 if live games take too many.

python -m tests.benchmarks.pace
"""

import sys

from minipoly_server.rules.classic import Classic
from minipoly_server.rules.registry import set_up
from minipoly_server.simulator.cores import simulate
from minipoly_server.simulator.games import Plan

GAMES = 200
MOST_WHEN_LIVE = 1.7


def updates_for_a_roll(*, live):
    tally = simulate(Plan(Classic, set_up(Classic, None, {"live": live}), ["computer"] * 4), GAMES, cores=1)
    return tally.updates / tally.rolls


if __name__ == "__main__":
    usual, live = updates_for_a_roll(live=False), updates_for_a_roll(live=True)
    print(f"Updates for each roll, in {GAMES} games: {usual:.2f}, and {live:.2f} when live")
    sys.exit(live > MOST_WHEN_LIVE)
