"""Computers use the ruleset's controls as people do: to build, trade and bid while another seat has the menu."""

import logging

from minipoly_server.computers import registry, remarks
from minipoly_server.matches.controls.registry import use_control
from minipoly_server.matches.match import Match
from minipoly_server.rules.registry import AnyGame
from minipoly_shared.actions import UseControl
from minipoly_shared.errors import Refusal
from minipoly_shared.events import Event
from minipoly_shared.menu import Choice

log = logging.getLogger(__name__)


def with_a_say(match: Match) -> dict[int, str]:
    """The roles, by seat, of the computers that may want to use a control now."""
    game = match.game
    if not game.has_controls or game.status != "playing" or match.progress.pause:
        return {}
    return {
        seat: role
        for seat in game.table.players
        if (role := match.computer_role(seat)) and registry.has_a_say(game, seat)
    }


def decide(code: str, game: AnyGame, seat: int, role: str) -> Choice | None:
    """One that fails does nothing. The game never waits for a control, so it cannot stall."""
    try:
        return registry.control_choice(game, seat, role)
    except Exception:
        log.exception("game %s: the %s failed, and uses no control", code, role)
        return None


def use(match: Match, seat: int, choice: Choice, seq: int, now: float) -> list[Event]:
    """Does nothing if the game has moved on too far since the update `seq`, when the computer decided."""
    if match.progress.pause or not match.computer_role(seat):
        return []
    action = UseControl(id=choice.option, args=dict(choice.args or {}), seq=seq)
    try:
        return [*use_control(match, seat, action, now), *remarks.of(choice)]
    except Refusal:
        if match.seq == seq:
            log.exception("game %s: a computer's control was refused", match.config.code)
        return []
