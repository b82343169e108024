"""Makes the strength table in docs/play/computers.md, and exits 1 if the expert falls short in a row.

python -m tests.benchmarks.strength [--ruleset ten] [--cores 1] [--games 500]
"""

import argparse
import json
import sys
from dataclasses import dataclass, field, replace

from minipoly_server.rules.registry import RULESETS, find_rules, set_up
from minipoly_server.simulator.cores import simulate
from minipoly_server.simulator.games import Plan
from tests.support.opponents import BASELINE, NEVER_BUYS

SEED = 1904  # Kept for this table. Tune on any other.

COMPUTER = "computer"
LIVE = {"live": True}


@dataclass(frozen=True)
class Row:
    """One expert against these opponents must win at least that percentage, a tie being split."""

    ruleset: str
    preset: str | None
    opponents: list[str]
    at_least: float
    settings: dict = field(default_factory=dict)
    games: int = 20_000

    def play(self, cores):
        rules = find_rules(self.ruleset)
        plan = Plan(rules, set_up(rules, self.preset, self.settings), ["expert", *self.opponents], SEED)
        return simulate(plan, self.games, cores).share(0)

    def line(self, won):
        terms = [f"`{name}`" for name in (self.ruleset, self.preset) if name]
        terms += [f"`{name}` {json.dumps(value)}" for name, value in self.settings.items()]
        against = ", ".join(f"`{name.rpartition(':')[2]}`" for name in self.opponents)
        figures = f"{self.games:,} | {won.share:.1%} | {won.low:.1%} to {won.high:.1%} | {self.at_least:g}%"
        return f"| {', '.join(terms)} | {against} | {figures} |"


ROWS = [
    Row("mini", None, [COMPUTER], 93.5),
    Row("mini", "landlord", [COMPUTER], 55),
    Row("mini", "landlord", [NEVER_BUYS], 50.5),
    Row("ten", "quick", [COMPUTER], 53),
    Row("ten", "quick", [NEVER_BUYS], 81),
    Row("ten", "cutthroat", [COMPUTER], 54),
    Row("ten", "cutthroat", [NEVER_BUYS], 88),
    Row("ten", None, [COMPUTER], 62, {"cash_target": 2000}),
    Row("ten", None, [NEVER_BUYS], 52.5, {"cash_target": 2000}),
    Row("classic", None, [BASELINE], 70, games=2000),
    Row("classic", None, [BASELINE] * 3, 29, games=2000),
    Row("classic", None, [COMPUTER] * 3, 35, games=2000),
    Row("classic", None, [BASELINE], 70, LIVE, games=2000),
    Row("classic", None, [BASELINE] * 3, 29, LIVE, games=2000),
    Row("classic", None, [COMPUTER] * 3, 35, LIVE, games=2000),
]


def main():
    parser = argparse.ArgumentParser(description="Prints the expert's strength as a Markdown table.")
    parser.add_argument("--ruleset", choices=RULESETS, help="only the rows of this ruleset")
    parser.add_argument("--cores", type=int, help="use this many cores, not all")
    parser.add_argument("--games", type=int, help="play this many in each row, for a quicker and rougher figure")
    arguments = parser.parse_args()
    print("| game | against | games | expert wins | 95% interval | must reach |\n|---|---|--:|--:|--:|--:|")
    short = 0
    for row in (replace(each, games=arguments.games or each.games) for each in ROWS):
        if arguments.ruleset in (None, row.ruleset):
            won = row.play(arguments.cores)
            print(row.line(won), flush=True)
            short += 100 * won.share < row.at_least
    sys.exit(f"Rows that fall short: {short}" if short else 0)


if __name__ == "__main__":
    main()
