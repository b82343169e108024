"""Fits a softmax by Newton's method. The problem is convex, so there is one answer, whatever the machine."""

import numpy as np

from minipoly_server.review.chances import features
from minipoly_server.review.positions import Positions

STRIDE = 3  # Rounds that follow each other are alike, so one in this many will do.
RIDGE = 1
MOST_STEPS = 50


def positions(game, stride=1):
    """Each as a game that is set up from what could be seen, with the players' skills."""
    follower = Positions(game.plan.rules, game.plan.setup)
    for state in game.states[game.plan.seed % stride :: stride]:
        yield follower.game(state), {player.seat: float(player.kind == "expert") for player in state.players}


def fitted(games):
    """The weights by name, to three decimals."""
    rows, outcomes, starts = [], [], []
    for game in games:
        for position, skills in positions(game, STRIDE):
            starts.append(len(rows))
            for seat, own in features(position, skills).items():
                rows.append(np.fromiter(own.values(), float))
                outcomes.append(game.shares[seat])
    weights = _newton(np.array(rows), np.array(outcomes), np.array(starts))
    return {name: round(float(weight), 3) + 0 for name, weight in zip(own, weights, strict=True)}


def _newton(rows, outcomes, starts):
    """A row is one player in one position, and `starts` has each position's first row."""
    position_of = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(rows)))
    weights = np.zeros(rows.shape[1])
    for _ in range(MOST_STEPS):
        scores = rows @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[position_of])
        chances = odds / np.add.reduceat(odds, starts)[position_of]
        weighted = rows * chances[:, None]
        means = np.add.reduceat(weighted, starts)
        curvature = rows.T @ weighted - means.T @ means + RIDGE * np.eye(len(weights))
        step = np.linalg.solve(curvature, rows.T @ (outcomes - chances) - RIDGE * weights)
        weights += step
        if np.abs(step).max() < 1e-9:
            return weights
    raise ArithmeticError("the fit does not converge")
