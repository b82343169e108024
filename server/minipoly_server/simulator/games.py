"""Plays numbered games. A game depends on the plan and its number alone, so any process may play it."""

import contextlib
import random
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from minipoly_server.computers.registry import control_choice, has_a_say, strategy
from minipoly_server.rules.dice import SeededDice
from minipoly_server.rules.frozen import mutable_copy
from minipoly_server.rules.registry import AnyGame, Rules
from minipoly_server.rules.setup import Settings, Setup
from minipoly_server.simulator.seats import OPPONENTS, Bot, SimulationError, ask_bot, load_bot
from minipoly_server.simulator.tally import Tally
from minipoly_shared.errors import Refusal
from minipoly_shared.menu import Choice, Menu


@dataclass(frozen=True, slots=True)
class Plan:
    """What to play. Each entry is `computer`, `expert` or a bot's `module:function`."""

    rules: Rules
    setup: Setup[Settings]
    entries: Sequence[str]
    seed: int = 0

    def load_bots(self) -> dict[str, Bot]:
        with contextlib.redirect_stdout(sys.stderr):
            return {entry: load_bot(entry) for entry in self.entries if entry not in OPPONENTS}


def play(plan: Plan, numbers: range) -> Tally:
    """Plays the games with these numbers. What a bot prints goes to stderr, to keep it out of the report."""
    tally, bots = Tally(), plan.load_bots()
    with contextlib.redirect_stdout(sys.stderr):
        for number in numbers:
            _SimulatedGame(plan, bots, number).play(tally)
    return tally


class _SimulatedGame:
    def __init__(self, plan: Plan, bots: dict[str, Bot], number: int) -> None:
        count = len(plan.entries)
        self.bots, self.number = bots, number
        self.entry_at = [(seat + number) % count for seat in range(count)]
        self.seated = [plan.entries[entry] for entry in self.entry_at]
        self.kinds = ["human" if name in bots else name for name in self.seated]  # A bot joins a server as a person.
        self.dice = SeededDice(f"{plan.seed}:{number}")
        self.game: AnyGame = plan.rules.seated(plan.setup, {seat: f"Player {seat + 1}" for seat in range(count)})
        self.menus = 0
        if bots:
            random.seed(f"bots:{plan.seed}:{number}")  # So that a bot that picks at random is repeatable too.

    def play(self, tally: Tally) -> None:
        game, table = self.game, self.game.table
        game.start(self.dice)
        while menu := game.menu:
            seat, aside = self._out_of_turn() or (menu.seat, None)
            try:
                events = game.use(seat, aside, self.dice) if aside else game.choose(self._choice(menu), self.dice)
            except (SimulationError, Refusal) as error:
                where = f'game {self.number + 1}, round {table.round}, at "{menu.prompt}"'
                raise SimulationError(f"{self.seated[seat]} failed in {where}: {error}") from error
            tally.updates += 1
            tally.rolls += bool(events) and events[0]["kind"] == "roll"
            for event in events:
                if event["kind"] == "move":
                    tally.visits[event["to"]] += 1
        tally.winners[tuple(sorted(self.entry_at[seat] for seat in table.result.winners))] += 1
        tally.lengths[table.round] += 1
        tally.endings[table.result.reason] += 1

    def _out_of_turn(self) -> tuple[int, Choice] | None:
        """As on a server, computers use their controls before the menu is answered. A bot has only the menu."""
        for seat, name in enumerate(self.seated):
            if (
                name not in self.bots
                and has_a_say(self.game, seat)
                and (choice := control_choice(self.game, seat, name))
            ):
                return seat, choice
        return None

    def _choice(self, menu: Menu) -> Choice:
        self.menus += 1
        name = self.seated[menu.seat]
        if name not in self.bots:
            return strategy(self.game.id, name)(self.game, menu)
        state = mutable_copy(self.game.view(self.kinds))
        assert state.menu
        state.menu.id = str(self.menus)
        return ask_bot(self.bots[name], state, state.menu)
