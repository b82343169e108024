"""Where rolls end in `classic`: as we count it, and in Truman Collins's table."""

import json
from pathlib import Path

from minipoly_server.rules.classic import Classic
from minipoly_server.rules.dice import SeededDice
from minipoly_server.rules.registry import set_up
from minipoly_shared.menu import Choice

PUBLISHED = json.loads(Path(__file__).with_name("landing_probabilities.json").read_text(encoding="utf-8"))["percent"]
IN_JAIL = 40


def landing_percentages(rolls, seed):
    """Plays through the menus. Nobody buys, and jail is left at once by the fine."""
    setup = set_up(Classic, overrides={"auctions": False, "starting_cash": 1_000_000})
    game, dice = Classic.seated(setup, {0: "Ada", 1: "Bo"}), SeededDice(seed)
    game.start(dice)
    counts = [0] * len(PUBLISHED)
    for _ in range(rolls):
        while game.menu.default != "roll":
            game.choose(Choice(game.menu.default), dice)
        player = game.player
        if player.jailed:
            game.choose(Choice("pay_fine"), dice)
        # The table assumes full decks at every draw, and a game without end.
        game.table.undrawn.clear()
        game.table.jail_cards.clear()
        game.table.round = 1
        game.choose(Choice("roll"), dice)
        counts[IN_JAIL if player.jailed else player.position] += 1
    return [100 * count / rolls for count in counts]


def gaps(percentages):
    return [abs(ours - theirs) for ours, theirs in zip(percentages, PUBLISHED, strict=True)]
