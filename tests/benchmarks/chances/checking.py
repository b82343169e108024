"""Holds the stated chances against what happened in games that were not used for fitting, and against rollouts."""

import copy
import math
from collections import defaultdict
from statistics import fmean

from minipoly_server.computers.registry import strategy
from minipoly_server.review.chances import chances
from minipoly_server.rules.dice import SeededDice
from tests.benchmarks.chances.fitting import STRIDE, positions

TENTHS = range(1, 9)


def forecasts(game):
    """For each player in each position: the stated chance, and their share of the win."""
    stated = (chances(position, skills) for position, skills in positions(game, STRIDE))
    return [(chance, game.shares[seat]) for by_seat in stated for seat, chance in by_seat.items()]


def gaps(forecasts_by_game):
    """For each tenth from 10% to 90%: what happened less what was stated, and its standard error over games."""
    found = []
    for tenth in TENTHS:
        games = [[won - chance for chance, won in each if int(10 * chance) == tenth] for each in forecasts_by_game]
        count = sum(map(len, games))
        gap = sum(map(sum, games)) / count
        found.append((gap, math.sqrt(sum((sum(each) - gap * len(each)) ** 2 for each in games)) / count))
    return found


def brier_scores(games):
    """Of the stated chances, and of "chance = share of worth"."""
    ours, by_worth = [], []
    for game in games:
        for position, skills in positions(game):
            worths = {seat: position.worth(player) for seat, player in position.table.players.items()}
            shares = {seat: worth / sum(worths.values()) for seat, worth in worths.items()}
            for scores, stated in ((ours, chances(position, skills)), (by_worth, shares)):
                scores.append(sum((stated[seat] - won) ** 2 for seat, won in game.shares.items()))
    return fmean(ours), fmean(by_worth)


def rollout_errors(games, rollouts):
    """For one position of each game: the first seat's share of that many games played on, less its stated chance."""
    for game in games:
        if candidates := list(positions(game)):
            position, skills = candidates[game.plan.seed % len(candidates)]
            wins = fmean(_played_on(position, game.plan, number) for number in range(rollouts))
            yield wins - chances(position, skills)[0]


def by_group(games):
    """Forecasts by game, for all the games and for each kind of table that they include."""
    groups = defaultdict(list)
    for game in games:
        plan, stated = game.plan, forecasts(game)
        groups["all"].append(stated)
        if plan.rules.board_toml:
            groups["usual board" if plan.setup.board_toml == plan.rules.board_toml else "other boards"].append(stated)
            groups["2 or 3 players" if len(plan.entries) < 4 else "4 to 6 players"].append(stated)
    return dict(sorted(groups.items()))


def _played_on(position, plan, number):
    game, dice = plan.rules(position.setup, copy.deepcopy(position.table)), SeededDice(f"{plan.seed} on {number}")
    while menu := game.menu:
        game.choose(strategy(game.id, plan.entries[menu.seat])(game, menu), dice)
    winners = game.table.result.winners
    return (0 in winners) / len(winners)
