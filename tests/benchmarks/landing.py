"""Checks where the 40-square game's rolls end against Truman Collins's table.

python -m tests.benchmarks.landing
"""

import sys

from minipoly_server.rules.classic import Classic
from minipoly_server.rules.registry import set_up
from tests.support.landing import PUBLISHED, gaps, landing_percentages

ROLLS, SEED, TOLERANCE = 2_000_000, 0, 0.1


def main():
    percentages = landing_percentages(ROLLS, SEED)
    names = [square.name for square in Classic.board(set_up(Classic)).squares] + ["In jail"]
    print(f"{'square':<16}{'ours':>8}{'table':>8}{'gap':>8}")
    for row in zip(names, percentages, PUBLISHED, gaps(percentages), strict=True):
        print("{:<16}{:8.3f}{:8.3f}{:8.3f}".format(*row))
    widest = max(gaps(percentages))
    print(f"{ROLLS:,} rolls, seed {SEED}: the widest gap is {widest:.3f} percentage points (allowed: {TOLERANCE}).")
    return int(widest > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
