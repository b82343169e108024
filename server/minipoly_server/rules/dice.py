"""Sources of randomness. The rules draw from one of these, and from nothing else."""

import random
from dataclasses import dataclass
from typing import Protocol

from minipoly_shared.dice import Draws


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """One draw from 1..sides."""


@dataclass(slots=True)
class FairDice:
    """The dice of a real game, which players can check once the secret is out."""

    draws: Draws
    entropy: str
    drawn: int = 0

    def roll(self, sides: int) -> int:
        self.drawn += 1
        return self.draws.draw(self.entropy, self.drawn - 1, sides)


class SeededDice:
    """Quick dice for simulated games: the same seed gives the same draws."""

    def __init__(self, seed: int | str) -> None:
        self._random = random.Random(seed).random

    def roll(self, sides: int) -> int:
        return int(self._random() * sides) + 1
