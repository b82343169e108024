"""Fits the weights, from a fixed start and with all the positions at once, so that it gives the same numbers again.

One game's outcome says little about its early positions. So after a first fit to the outcomes, each position is fitted
to what the later positions of its game were found to be worth: TD(lambda), from temporal-difference learning.
"""

import numpy as np

from minipoly_server.review.chances import Weights, features
from minipoly_server.review.positions import Positions

STRIDE = 3  # Rounds that follow each other are alike, so one in this many will do.
LAMBDA = 0.5
RIDGE, MOST_NEWTON_STEPS = 3, 50
UNITS, EPOCHS, RATE, DECAY = 32, 200, 0.01, 1e-4
PASSES = 2
MOST_SEATS = 8
DECIMALS = 4


def positions(game, stride=1):
    """Each as a game that is set up from what could be seen, with the players' skills."""
    follower = Positions(game.plan.rules, game.plan.setup)
    for state in game.states[game.plan.seed % stride :: stride]:
        yield follower.game(state), {player.seat: float(player.kind == "expert") for player in state.players}


class Sample:
    """A row is one player in one position. A game's positions are together, and in order."""

    def __init__(self, games):
        rows, self.game_of = [], []
        for number, game in enumerate(games):
            for position, skills in positions(game, STRIDE):
                for seat, own in features(position, skills).items():
                    rows.append((*map(np.array, own), game.shares[seat], seat, len(self.game_of)))
                self.game_of.append(number)
        self.products, self.inputs, self.outcomes, self.seats, self.position_of = map(np.array, zip(*rows, strict=True))
        self.starts = np.flatnonzero(np.diff(self.position_of, prepend=-1))

    def chances(self, scores):
        odds = np.exp(scores - np.maximum.reduceat(scores, self.starts)[self.position_of])
        return odds / np.add.reduceat(odds, self.starts)[self.position_of]

    def targets(self, scores):
        """For each row, a mean of its player's later chances and the outcome, in which the nearer count for more."""
        stated, targets = np.zeros((2, len(self.starts), MOST_SEATS))
        rows = self.position_of, self.seats
        stated[rows], targets[rows] = self.chances(scores), self.outcomes
        for at in range(len(self.starts) - 2, -1, -1):
            if self.game_of[at] == self.game_of[at + 1]:
                targets[at] = LAMBDA * targets[at + 1] + (1 - LAMBDA) * stated[at + 1]
        return targets[rows]


def fitted(games):
    sample = Sample(games)
    products = _newton(sample, sample.outcomes)
    products = _newton(sample, sample.targets(sample.products @ products))
    centre, spread = sample.inputs.mean(axis=0), sample.inputs.std(axis=0) + 0.01
    centre[0], spread[0] = 0, 1  # The first input is the constant.
    inputs, linear = (sample.inputs - centre) / spread, sample.products @ products
    hidden, outputs = np.random.default_rng(0).normal(0, 0.08, (inputs.shape[1], UNITS)), np.zeros(UNITS)
    for _ in range(PASSES):
        _adam(sample, inputs, linear, sample.targets(linear + np.tanh(inputs @ hidden) @ outputs), hidden, outputs)
    hidden /= spread[:, None]
    hidden[0] -= centre @ hidden
    return Weights(*((each.round(DECIMALS) + 0).tolist() for each in (products, hidden.T, outputs)))


def _newton(sample, targets):
    """The linear weights, by Newton's method."""
    rows = sample.products
    weights = np.zeros(rows.shape[1])
    for _ in range(MOST_NEWTON_STEPS):
        chances = sample.chances(rows @ weights)
        weighted = rows * chances[:, None]
        means = np.add.reduceat(weighted, sample.starts)
        curvature = rows.T @ weighted - means.T @ means + RIDGE * np.eye(len(weights))
        step = np.linalg.solve(curvature, rows.T @ (targets - chances) - RIDGE * weights)
        weights += step
        if np.abs(step).max() < 1e-8:
            return weights
    raise ArithmeticError("the fit does not converge")


def _adam(sample, inputs, linear, targets, hidden, outputs):
    """Improves the hidden layer in place, by Adam, at a rate that falls to nothing."""
    moments = [(np.zeros_like(each), np.zeros_like(each)) for each in (hidden, outputs)]
    for epoch in range(1, EPOCHS + 1):
        units = np.tanh(inputs @ hidden)
        errors = (sample.chances(linear + units @ outputs) - targets) / len(targets)
        gradients = inputs.T @ ((1 - units**2) * errors[:, None]) * outputs, units.T @ errors
        for weights, gradient, (mean, square) in zip((hidden, outputs), gradients, moments, strict=True):
            gradient += DECAY * weights
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            rate = RATE * min(1, 2 - 2 * epoch / EPOCHS)
            weights -= rate * mean / (1 - 0.9**epoch) / (np.sqrt(square / (1 - 0.99**epoch)) + 1e-8)
