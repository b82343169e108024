"""Each player's chance of winning as a turn begins: a softmax over fitted weights of a position's features.

`python -m tests.benchmarks.chances fit` writes `weights.json`, and `check` measures how true the chances are.
"""

import json
import math
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from minipoly_server.review.chances import classic, race
from minipoly_server.rules.classic import Classic
from minipoly_server.rules.registry import AnyGame

WEIGHTS = files(__name__) / "weights.json"


def features(game: AnyGame, skills: Mapping[int, float]) -> dict[int, dict[str, float]]:
    """For each seat that is still in. A skill runs from 0 for the `computer` to 1 for the `expert`."""
    traits, circumstances = (classic if isinstance(game, Classic) else race).describe(game, skills)
    return {
        seat: {
            f"{trait}, {when}": value * share for trait, value in own.items() for when, share in circumstances.items()
        }
        for seat, own in traits.items()
    }


def chances(game: AnyGame, skills: Mapping[int, float]) -> dict[int, float]:
    """By seat. They add up to 1, and a shared win counts as its share."""
    seats = game.table.players
    if result := game.table.result:
        return {seat: (seat in result.winners) / len(result.winners) for seat in seats}
    weights = _weights()[game.id]
    scores = {
        seat: sum([weights[name] * value for name, value in own.items()])
        for seat, own in features(game, skills).items()
    }
    best = max(scores.values())
    odds = {seat: math.exp(score - best) for seat, score in scores.items()}
    return {seat: odds.get(seat, 0) / sum(odds.values()) for seat in seats}


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights
