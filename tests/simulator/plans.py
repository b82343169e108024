"""Short ways to set up and run a simulation."""

from minipoly_server.rules.registry import find_rules, set_up
from minipoly_server.simulator.cores import simulate
from minipoly_server.simulator.games import Plan
from tests.simulator import bots


def bot(name):
    return f"{bots.__name__}:{name}"


def plan(*entries, ruleset="mini", seed=0, preset=None, **settings):
    rules = find_rules(ruleset)
    return Plan(rules, set_up(rules, preset, settings), entries or ["computer", "computer"], seed)


def played(*entries, games=20, cores=1, **terms):
    return simulate(plan(*entries, **terms), games, cores)
