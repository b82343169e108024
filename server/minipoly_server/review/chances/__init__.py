"""Each player's chance of winning as a turn begins: a softmax over fitted scores.

A score is linear in each of a player's traits times each circumstance, with one small hidden layer added.
`python -m tests.benchmarks.chances fit` writes the weights, and `check` measures how true the chances are.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from operator import mul
from typing import NamedTuple

from pydantic import TypeAdapter

from minipoly_server.review.chances import classic, race
from minipoly_server.rules.classic import Classic
from minipoly_server.rules.registry import AnyGame

FOLDER = files(__name__)


class Features(NamedTuple):
    """One player's. `inputs` are 1, their traits, how far those are from the table's mean, and the circumstances."""

    products: list[float]
    inputs: list[float]


@dataclass(slots=True)
class Weights:
    """`hidden` has each unit's weights for the inputs, and `outputs` what each unit adds to the score."""

    products: list[float]
    hidden: list[list[float]]
    outputs: list[float]

    def score(self, own: Features) -> float:
        units = [math.tanh(_dot(unit, own.inputs)) for unit in self.hidden]
        return _dot(self.products, own.products) + _dot(self.outputs, units)


def features(game: AnyGame, skills: Mapping[int, float]) -> dict[int, Features]:
    """For each seat that is still in. A skill runs from 0 for the `computer` to 1 for the `expert`."""
    named, holding = (classic if isinstance(game, Classic) else race).describe(game, skills)
    traits, circumstances = {seat: [*own.values()] for seat, own in named.items()}, [*holding.values()]
    means = [sum(column) / len(traits) for column in zip(*traits.values(), strict=True)]
    return {
        seat: Features(
            [value * share for value in own for share in (1, *circumstances)],
            [1, *own, *(value - mean for value, mean in zip(own, means, strict=True)), *circumstances],
        )
        for seat, own in traits.items()
    }


def chances(game: AnyGame, skills: Mapping[int, float]) -> dict[int, float]:
    """By seat. They add up to 1, and a shared win counts as its share."""
    seats = game.table.players
    if result := game.table.result:
        return {seat: (seat in result.winners) / len(result.winners) for seat in seats}
    scores = {seat: _weights(game.id).score(own) for seat, own in features(game, skills).items()}
    best = max(scores.values())
    odds = {seat: math.exp(score - best) for seat, score in scores.items()}
    return {seat: odds.get(seat, 0) / sum(odds.values()) for seat in seats}


@cache
def _weights(ruleset: str) -> Weights:
    return TypeAdapter(Weights).validate_json((FOLDER / f"{ruleset}.json").read_bytes())


def _dot(weights: Sequence[float], values: Sequence[float]) -> float:
    assert len(weights) == len(values), "the features have changed, so fit the weights again"
    return float(sum(map(mul, weights, values)))
