"""Seeded games without a server, as their updates."""

from dataclasses import dataclass

from minipoly_server.review.reviewing import review
from minipoly_server.rules.registry import RULESETS, set_up
from minipoly_server.simulator.games import Plan, SimulatedGame
from minipoly_server.simulator.records import updates_of
from minipoly_server.simulator.tally import Tally
from tests.simulator import bots


@dataclass
class Played:
    plan: Plan
    updates: list

    @property
    def end(self):
        return self.updates[-1].state

    def review(self, updates=None):
        return review(self.plan.rules, self.plan.setup, updates or self.updates, len(self.updates))

    def update(self, seq):
        return self.updates[seq - 1]


def played(ruleset, *seats, seed=0, board=None, **settings):
    """A seat is `computer`, `expert`, or the name of one of the simulator's test bots, which counts as a person."""
    rules = RULESETS[ruleset]
    entries = [f"{bots.__name__}:{seat}" if hasattr(bots, seat) else seat for seat in seats]
    plan = Plan(rules, set_up(rules, None, settings, board), entries, seed, keep_going=True)
    return Played(plan, list(updates_of(SimulatedGame(plan, plan.load_bots(), 0, Tally()))))
