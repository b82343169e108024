"""Fits the review's chances of winning, or checks them. docs/play/review.md has the figures."""

import argparse
import json
import sys
from dataclasses import asdict
from itertools import chain, islice
from statistics import fmean

from minipoly_server.review.chances import FOLDER
from tests.benchmarks.chances import checking, tables
from tests.benchmarks.chances.fitting import fitted
from tests.benchmarks.chances.games import played

# By ruleset: its tables, and the games to fit to and to check against.
SAMPLES = {"classic": (tables.classic, 1200, 1000), "ten": (tables.ten, 3800, 1500), "mini": (tables.mini, 3000, 1500)}
FOUR_COMPUTERS_GAMES = 800  # To fit to as well.
BRIER_GAMES = 500
ROLLOUT_POSITIONS, ROLLOUTS = 20, 400

MOST_GAP = 0.05
MOST_BRIER_RATIO = 0.72
MOST_MEAN_ERROR = 0.05


def fit(ruleset):
    table, games, _ = SAMPLES[ruleset]
    more = FOUR_COMPUTERS_GAMES if ruleset == "classic" else 0
    weights = fitted(chain(played(table, "fit", games), played(tables.four_computers, "fit", more)))
    (FOLDER / f"{ruleset}.json").write_text(json.dumps(asdict(weights)).replace("], ", "],\n") + "\n")
    print(f"{ruleset}: fitted to {games + more} games")
    return True


def check(ruleset):
    table, _, games = SAMPLES[ruleset]
    print(f"{ruleset}: what happened less what was stated, in points, for each tenth from 10% to 90%")
    worst = {}
    for name, forecasts in checking.by_group(played(table, "check", games)).items():
        gaps = checking.gaps(forecasts)
        worst[name] = max(abs(gap) for gap, _ in gaps)
        figures, error = "".join(f"{100 * gap:+6.1f}" for gap, _ in gaps), max(error for _, error in gaps)
        print(f"  {name:15}{len(forecasts):5} games {figures}   standard error up to {100 * error:.1f}")
    holds = check_brier_score() if ruleset == "classic" else check_rollouts(table)
    return holds and worst["all"] <= MOST_GAP


def check_brier_score():
    ours, by_worth = checking.brier_scores(played(tables.four_computers, "check", BRIER_GAMES))
    print(f"  Brier score, four computers: {ours:.3f} against {by_worth:.3f} by worth, or {ours / by_worth:.3f} times")
    return ours / by_worth <= MOST_BRIER_RATIO


def check_rollouts(table):
    games = islice(played(table, "check", ROLLOUT_POSITIONS), ROLLOUT_POSITIONS)
    errors = [*map(abs, checking.rollout_errors(games, ROLLOUTS))]
    mean, most = fmean(errors), max(errors)
    print(f"  {len(errors)} positions, {ROLLOUTS} rollouts each: {100 * mean:.1f} points off, {100 * most:.1f} at most")
    return mean <= MOST_MEAN_ERROR


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["fit", "check"])
    parser.add_argument("--ruleset", choices=SAMPLES, action="append")
    arguments = parser.parse_args()
    job = fit if arguments.job == "fit" else check
    outcomes = [job(ruleset) for ruleset in arguments.ruleset or SAMPLES]
    sys.exit(0 if all(outcomes) else "A target was missed.")


if __name__ == "__main__":
    main()
