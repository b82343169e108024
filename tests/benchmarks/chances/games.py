"""Plays seeded games, and keeps what their players could see in each round. Playing is slow, so it is cached."""

import gzip
from pathlib import Path
from typing import NamedTuple

import msgspec
from pydantic import TypeAdapter

from minipoly_server.rules import frozen
from minipoly_server.rules.view import view_of
from minipoly_server.simulator.games import Plan, SimulatedGame
from minipoly_server.simulator.tally import Tally
from minipoly_shared.state import State
from tests.benchmarks.chances import tables

CACHE = Path(".chances_cache")
BATCH = 100
EVERY_ROUND_UNTIL = 100  # Then every twentieth, so that a few endless games do not outweigh all the others.

_STATES = TypeAdapter(list[State])


class Played(NamedTuple):
    """`shares` are of the win, by seat."""

    plan: Plan
    states: list[State]
    shares: dict[int, float]


def played(table, purpose, count):
    for first in range(0, count, BATCH):
        path = CACHE / f"{table.__name__}-{purpose}-{first}.gz"
        plans = [tables.plan_of(table, purpose, number) for number in range(first, first + BATCH)]
        if not path.exists():
            CACHE.mkdir(exist_ok=True)
            lines = [msgspec.json.encode(_states(plan, at_start=table is tables.four_computers)) for plan in plans]
            path.write_bytes(gzip.compress(b"\n".join(lines), compresslevel=3))
        for plan, line in zip(plans, gzip.decompress(path.read_bytes()).splitlines(), strict=True):
            *states, end = _STATES.validate_json(line)
            winners = end.result.winners
            yield Played(plan, states, {each.seat: (each.seat in winners) / len(winners) for each in end.players})


def _states(plan, at_start):
    """The state as a turn begins, once a round, and then the last state. Unless `at_start`, the turn varies."""
    simulated, states, last = SimulatedGame(plan, {}, 0, Tally()), [], 0
    game, table = simulated.game, simulated.game.table
    for _ in simulated.updates():
        if table.round == last or not game.menu or game.menu.kind != "roll":
            continue
        if table.round > EVERY_ROUND_UNTIL and table.round % 20 and not at_start:
            continue
        still_in = game.still_in()
        if at_start or table.turn == still_in[table.round % len(still_in)].seat:
            states.append(frozen.replace(view_of(game, simulated.kinds), menu=None))
            last = table.round
    return [*states, view_of(game, simulated.kinds)]
