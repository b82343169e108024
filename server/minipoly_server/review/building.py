"""What it cost a person to end a turn without the houses that the expert would have built.

They can build in their next turn, so only the wait counts. That takes dice to measure: the review's own.
"""

import math
from collections.abc import Iterator
from statistics import fmean, stdev
from typing import NamedTuple

from minipoly_server.computers.registry import strategy
from minipoly_server.review.appraiser import Appraiser, experts_choice, play
from minipoly_server.review.positions import kind_of
from minipoly_server.review.remarks import NOISE, remark
from minipoly_server.rules.classic import Classic, estate
from minipoly_server.rules.dice import SeededDice
from minipoly_server.rules.registry import AnyGame
from minipoly_shared.i18n import msg
from minipoly_shared.menu import Choice
from minipoly_shared.messages import Update
from minipoly_shared.review import Remark
from minipoly_shared.state import State

TRIALS = 40


class Omission(NamedTuple):
    """`gain` is what the houses would have added to the chance at once, which overstates it."""

    gain: float
    update: Update
    before: State
    square: int


class Building:
    def __init__(self, appraiser: Appraiser) -> None:
        self._appraiser = appraiser
        self._greatest: dict[int, Omission] = {}  # By seat.

    def note_end_of_turn(self, update: Update, before: State, seat: int) -> None:
        """`before` is the last state in which that person could have built before another player's roll."""
        game = self._ending(before, seat)
        if not isinstance(game, Classic) or not (built := _build(game)):
            return
        chance = self._appraiser.of_game
        gain = chance(game, before)[seat] - chance(self._ending(before, seat), before)[seat]
        if gain > (self._greatest[seat].gain if seat in self._greatest else NOISE):
            self._greatest[seat] = Omission(gain, update, before, built[0])

    def mistakes(self) -> Iterator[Remark]:
        """Each person's greatest omission, if its cost stands out from the luck of the trials."""
        for seat, (_, update, before, square) in self._greatest.items():
            costs = [self._trial(before, seat, n, True) - self._trial(before, seat, n, False) for n in range(TRIALS)]
            if (cost := fmean(costs)) > max(NOISE, 2 * stdev(costs) / math.sqrt(TRIALS)):
                text = msg(
                    "{player} ended the turn without building on {square}. The expert would have built there.",
                    player=before.player(seat),
                    square=self._ending(before, seat).square(square),
                )
                yield remark(update, seat, text, worth=-cost)

    def _ending(self, state: State, seat: int) -> AnyGame:
        """In a live game the turn has already passed on."""
        game = self._appraiser.positions.game(state)
        table = game.table
        table.round -= game.place_in_round(table.turn) < game.place_in_round(seat)
        table.turn, table.phase = seat, "end"
        return game

    def _trial(self, state: State, seat: int, number: int, builds_now: bool) -> float:
        """The seat's chance after its next turn, which it ends as the expert would. The `computer` plays till then."""
        game, dice = self._ending(state, seat), SeededDice(number)
        if builds_now:
            _build(game)
        play(game, Choice("end"))
        while (menu := game.menu) and not game.table.players[seat].out:
            if menu.seat == seat and kind_of(menu) == "end":
                _build(game)
                break
            game.choose(strategy(game.id, "computer")(game, menu), dice)
        return self._appraiser.of_game(game, state)[seat]


def _build(game: AnyGame) -> list[int]:
    """Builds, mortgages and lifts as the expert would. Returns the position of each new building."""
    built = []
    while estate.is_step((step := experts_choice(game)).option):
        play(game, step)
        if step.option.startswith("build:"):
            built.append(int(step.option.removeprefix("build:")))
    return built
