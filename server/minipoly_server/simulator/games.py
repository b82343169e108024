"""Plays numbered games. A game depends on the plan and its number alone, so any process may play it."""

import contextlib
import random
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from minipoly_server.computers import remarks
from minipoly_server.computers.registry import control_choice, has_a_say, strategy
from minipoly_server.rules.dice import SeededDice
from minipoly_server.rules.registry import AnyGame, Rules
from minipoly_server.rules.setup import Settings, Setup
from minipoly_server.simulator.seats import OPPONENTS, BotSeat, SimulationError, load_bot
from minipoly_server.simulator.tally import Tally
from minipoly_shared.bots import Bot
from minipoly_shared.errors import Refusal
from minipoly_shared.events import Event
from minipoly_shared.menu import Choice, Menu


@dataclass(frozen=True, slots=True)
class Plan:
    """What to play. Each entry is `computer`, `expert` or a bot's `module:function`.

    With `keep_going`, the menu's default stands in for a bot's refused choice.
    """

    rules: Rules
    setup: Setup[Settings]
    entries: Sequence[str]
    seed: int = 0
    keep_going: bool = False

    def load_bots(self) -> dict[str, Bot]:
        with contextlib.redirect_stdout(sys.stderr):
            return {entry: load_bot(entry) for entry in self.entries if entry not in OPPONENTS}


def play(plan: Plan, numbers: range) -> Tally:
    """Plays the games with these numbers. What a bot prints goes to stderr, to keep it out of the report."""
    tally, bots = Tally(), plan.load_bots()
    with contextlib.redirect_stdout(sys.stderr):
        for number in numbers:
            for _ in SimulatedGame(plan, bots, number, tally).updates():
                pass
    return tally


class SimulatedGame:
    def __init__(self, plan: Plan, bots: Mapping[str, Bot], number: int, tally: Tally) -> None:
        count = len(plan.entries)
        self._plan, self._number, self._tally = plan, number, tally
        self._entry_at = [(seat + number) % count for seat in range(count)]
        self.seated = [plan.entries[entry] for entry in self._entry_at]
        self.kinds = ["human" if name in bots else name for name in self.seated]  # A bot joins a server as a person.
        self.game: AnyGame = plan.rules.seated(plan.setup, {seat: f"Player {seat + 1}" for seat in range(count)})
        self.menus = 1  # The standing menu's id.
        self._dice = SeededDice(f"{plan.seed}:{number}")
        self._bots = {
            seat: BotSeat(bots[name], seat, self.game, self.kinds)
            for seat, name in enumerate(self.seated)
            if name in bots
        }
        self.game.uses_controls = {seat for seat, bot in self._bots.items() if bot.uses_controls}.__contains__
        if bots:
            random.seed(f"bots:{plan.seed}:{number}")  # So that a bot that picks at random is repeatable too.

    def updates(self) -> Iterator[list[Event]]:
        """Plays the game and counts it. Yields each update's events, as a server would send them."""
        game, table, tally = self.game, self.game.table, self._tally
        yield self._told(game.start(self._dice))
        while menu := game.menu:
            events = self._out_of_turn(menu) or self._answer(menu)
            tally.count_update(events)
            yield self._told(events)
        tally.winners[tuple(sorted(self._entry_at[seat] for seat in table.result.winners))] += 1
        tally.lengths[table.round] += 1
        tally.endings[table.result.reason] += 1

    def _told(self, events: list[Event]) -> list[Event]:
        for bot in self._bots.values():
            bot.unseen += events
        return events

    def _out_of_turn(self, menu: Menu) -> list[Event]:
        """As on a server, controls are used before the menu is answered, and a refused one is no error."""
        game = self.game
        for seat, name in enumerate(self.seated if game.has_controls or self._bots else ()):
            try:
                if bot := self._bots.get(seat):
                    choice = bot.react(str(self.menus))
                else:
                    choice = control_choice(game, seat, name) if has_a_say(game, seat) else None
                if choice:
                    events = game.use(seat, choice, self._dice)
                    self.menus += game.menu != menu
                    return [*events, *remarks.of(choice)]
            except Refusal as refusal:
                self._count(refusal, seat, menu)
            except SimulationError as error:
                raise self._failure(seat, menu, error) from error
        return []

    def _answer(self, menu: Menu) -> list[Event]:
        game, seat, bot = self.game, menu.seat, self._bots.get(menu.seat)
        try:
            choice = bot.choose(str(self.menus)) if bot else strategy(game.id, self.seated[seat])(game, menu)
            events = game.choose(choice, self._dice)
        except SimulationError as error:
            raise self._failure(seat, menu, error) from error
        except Refusal as refusal:
            if not self._plan.keep_going:
                raise self._failure(seat, menu, f"{refusal} To count this and play on, add --keep-going.") from refusal
            self._count(refusal, seat, menu)
            events = game.choose(choice := Choice(menu.default), self._dice)
        by = "player" if bot else "computer"
        chosen: Event = {"kind": "choice", "seat": seat, "menu": str(self.menus), "option": choice.option, "by": by}
        if choice.args:
            chosen["args"] = dict(choice.args)
        self.menus += 1
        return [chosen, *events, *remarks.of(choice)]

    def _count(self, refusal: Refusal, seat: int, menu: Menu) -> None:
        entry = self._entry_at[seat]
        self._tally.refused[entry] += 1
        self._tally.first_refused.setdefault(entry, f"{self._where(menu)}: {refusal}")

    def _failure(self, seat: int, menu: Menu, cause: object) -> SimulationError:
        return SimulationError(f"{self.seated[seat]} failed in {self._where(menu)}: {cause}")

    def _where(self, menu: Menu) -> str:
        return f'game {self._number + 1}, round {self.game.table.round}, at "{menu.prompt}"'
