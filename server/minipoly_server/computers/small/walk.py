"""Money as a random walk with drift, for which the chance of reaching a line has a closed form."""

import math
from typing import NamedTuple

OVERSHOOT = 0.583  # Siegmund's correction for a walk in discrete jumps, in standard deviations.
LEAST_VARIANCE = 1  # Avoids dividing by zero when the settings take all luck out of a game.


class Walk(NamedTuple):
    """Where an amount starts, and the mean and variance of its change in a turn."""

    start: float
    drift: float = 0
    variance: float = 0

    def plus(self, other: "Walk") -> "Walk":
        return Walk(self.start + other.start, self.drift + other.drift, self.variance + other.variance)

    def minus(self, other: "Walk") -> "Walk":
        return Walk(self.start - other.start, self.drift - other.drift, self.variance + other.variance)

    def stays_below(self, line: float, turns: float) -> float:
        return _falls_short(line - self.start, self.drift, self.variance, turns)

    def stays_above(self, line: float, turns: float) -> float:
        return _falls_short(self.start - line, -self.drift, self.variance, turns)

    def ends_above(self, line: float, turns: float) -> float:
        return _normal((self.start + self.drift * turns - line) / math.sqrt(self.variance * turns + LEAST_VARIANCE))


def _falls_short(distance: float, drift: float, variance: float, turns: float) -> float:
    """The chance of never covering the distance: of ending short of it, less that of crossing and coming back."""
    variance += LEAST_VARIANCE
    distance += OVERSHOOT * math.sqrt(variance)
    if not turns:
        return 1
    distance = max(distance, 1)  # The line has not been crossed yet, whatever the head start says.
    deviation = math.sqrt(variance * turns)
    ends_short = _normal((distance - drift * turns) / deviation)
    mirrored = _normal((-distance - drift * turns) / deviation)
    comes_back = math.exp(2 * drift * distance / variance + math.log(mirrored)) if mirrored else 0
    return max(ends_short - comes_back, 0)


def _normal(deviations: float) -> float:
    return math.erfc(-deviations / math.sqrt(2)) / 2
