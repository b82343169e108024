"""Follows the chances through a game, and shares each change out between the dice and the choices."""

from collections import defaultdict
from dataclasses import replace

from minipoly_server.review.appraiser import PURCHASES, Appraiser
from minipoly_server.review.decisions import Decisions
from minipoly_server.review.moments import Moments, Step
from minipoly_server.review.positions import Positions, kind_of
from minipoly_server.review.remarks import DECIMALS
from minipoly_server.rules.registry import Rules
from minipoly_server.rules.setup import Settings, Setup
from minipoly_shared.messages import Update
from minipoly_shared.review import Chances, Review
from minipoly_shared.state import State


class Story:
    """The game goes in steps, from one state that is at rest to the next.

    A step that used the dice is luck, with any debt that it led to. Any other is somebody's choice.
    A doubtful gain is most likely an error in the chances, which later rolls take back, so it goes with those.
    """

    def __init__(self, rules: Rules, setup: Setup[Settings]) -> None:
        self.chances: list[Chances] = []
        self._positions = Positions(rules, setup)
        self._appraiser = Appraiser(self._positions)
        self._decisions = Decisions(self._appraiser)
        self._moments = Moments(rules.seated(setup, {}))
        self._luck: defaultdict[int, float] = defaultdict(float)
        self._choices: defaultdict[int, float] = defaultdict(float)
        self._step: Step | None = None
        self._turn: tuple[int, int | None] = (0, None)

    def read(self, update: Update, before: State | None, *, closely: bool) -> None:
        """Unless it reads `closely`, a whole round is one step, and no decision is judged."""
        state = update.state
        if state.result and not state.result.winners:  # The operator stopped it, so its chances stay as they were.
            return
        if closely and before:
            self._decisions.read(update, before, in_debt=self._step is not None and self._step.has("debt"))
            self._note_purchase(update, before)
        self._positions.follow(update.events, before)
        if self._step:
            self._step.add(update, before)
        if state.result or (self._positions.is_at_rest(state) and (closely or state.round > self._turn[0])):
            chances = self._appraiser.of_state(state)
            self._end_step(chances, is_told=closely and not (self._step and self._step.throwers_differ))
            self._plot(update, chances)

    def added_to(self, figures: Review) -> Review:
        worst = self._decisions.worst()
        players = [
            replace(
                each,
                luck=round(self._luck[each.seat], DECIMALS),
                choices=round(self._choices[each.seat], DECIMALS),
                best=self._decisions.best.get(each.seat),
                worst=worst.get(each.seat),
            )
            for each in figures.players
        ]
        best_trade = self._decisions.best_trade or figures.best_trade
        return replace(
            figures, chances=self.chances, moments=self._moments.greatest(), players=players, best_trade=best_trade
        )

    def _note_purchase(self, update: Update, before: State) -> None:
        chosen = update.events[0]
        is_purchase = before.menu and kind_of(before.menu) in PURCHASES and chosen.get("by") == "player"
        if self._step and is_purchase and not self._appraiser.note_purchase(before, chosen["option"]):
            self._step.dissenter = chosen["seat"]

    def _end_step(self, chances: dict[int, float], *, is_told: bool) -> None:
        if step := self._step:
            step.after = chances
            causes = self._luck if step.used_dice or step.is_doubtful else self._choices
            for seat, chance in chances.items():
                causes[seat] += chance - step.before[seat]
            if is_told and not step.is_doubtful:
                self._moments.consider(step)
        self._step = Step(chances)

    def _plot(self, update: Update, chances: dict[int, float]) -> None:
        """Once a turn. A round that everyone missed in jail has the chances of the next."""
        state, by_seat = update.state, {seat: round(chance, DECIMALS) for seat, chance in chances.items()}
        if not state.menu or ((state.round, state.turn) != self._turn and kind_of(state.menu) == "roll"):
            first = min(self._turn[0] + 1, state.round)
            self.chances += [Chances(update.seq, number, by_seat) for number in range(first, state.round + 1)]
            self._turn = state.round, state.turn
