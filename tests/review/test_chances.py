"""The chance of winning in one position. `tests/benchmarks/chances` measures how true the chances are."""

import re
from dataclasses import replace
from statistics import fmean

import pytest

from minipoly_server.review.chances import chances
from minipoly_server.review.positions import Positions
from minipoly_server.rules.registry import RULESETS, set_up
from tests.review.games import played
from tests.support.effort import examples

AMOUNTS = re.compile(r"^(price|house_cost|rents|multipliers|amount|fine|per_house|per_hotel) = .*$", re.MULTILINE)


def turn_starts(game):
    return [each.state for each in game.updates if each.state.menu and each.state.menu.kind == "roll"]


def stated(game, state, setup=None):
    position = Positions(game.plan.rules, setup or game.plan.setup).game(state)
    return chances(position, {player.seat: 0 for player in state.players})


@pytest.mark.parametrize("ruleset", ["ten", "mini", "classic"])  # A new ruleset need not have chances.
def test_chances_add_up_to_one_and_more_cash_is_no_harm(ruleset):
    game = played(ruleset, "computer", "computer", round_limit=30)
    for state in turn_starts(game)[::7]:
        richer = replace(state, players=[replace(state.players[0], cash=state.players[0].cash + 300), state.players[1]])
        assert sum(stated(game, state).values()) == pytest.approx(1)
        assert stated(game, richer)[0] > stated(game, state)[0] - 0.001


def test_the_scale_of_the_money_makes_no_difference():
    game, rules = played("classic", "computer", "computer", "computer", round_limit=60), RULESETS["classic"]
    board = AMOUNTS.sub(lambda line: re.sub(r"\d+", r"\g<0>0", line[0]), rules.board_toml)
    dearer = set_up(rules, None, {"salary": 2000, "starting_cash": 15000, "round_limit": 60}, board)
    for state in turn_starts(game)[::10]:
        scaled = replace(state, players=[replace(each, cash=10 * each.cash) for each in state.players])
        assert stated(game, scaled, dearer) == pytest.approx(stated(game, state), abs=0.003)


def test_the_chances_beat_the_share_of_worth_between_four_computers():
    ours, by_worth = [], []
    for seed in range(examples(30, 10)):
        game = played("classic", *["computer"] * 4, seed=seed, round_limit=100)
        winner = game.end.result.winners[0]
        for state in turn_starts(game)[::12]:
            shares = {each.seat: each.worth / sum(other.worth for other in state.players) for each in state.players}
            for scores, by_seat in ((ours, stated(game, state)), (by_worth, shares)):
                scores.append(sum((chance - (seat == winner)) ** 2 for seat, chance in by_seat.items()))
    assert fmean(ours) < fmean(by_worth)
