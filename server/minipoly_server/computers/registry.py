"""Finds the function that plays a computer's seat."""

from collections.abc import Callable
from typing import Any, TypeAlias

from minipoly_server.computers import classic
from minipoly_server.computers.classic import out_of_turn
from minipoly_server.computers.classic_expert import classic_expert
from minipoly_server.computers.eager import eager
from minipoly_server.computers.small import mini_expert, ten_expert
from minipoly_server.rules.classic import Classic
from minipoly_server.rules.registry import AnyGame
from minipoly_shared.menu import Choice, Menu

Strategy: TypeAlias = Callable[[Any, Menu], Choice]
"""Takes a game of its own ruleset, which it must not change. The same position always gives the same choice."""

# By ruleset and role: `computer`, `expert`, or `autopilot` for the computer in a person's seat.
_STRATEGIES: dict[tuple[str, str], Strategy] = {
    ("ten", "expert"): ten_expert,
    ("mini", "expert"): mini_expert,
    ("classic", "computer"): classic.computer,
    ("classic", "expert"): classic_expert,
    ("classic", "autopilot"): classic.autopilot,
}


def strategy(ruleset: str, role: str) -> Strategy:
    """Falls back to the ruleset's `computer` for a role that is not listed, and then to `eager`."""
    return _STRATEGIES.get((ruleset, role)) or _STRATEGIES.get((ruleset, "computer"), eager)


def has_a_say(game: AnyGame, seat: int) -> bool:
    """Whether a computer in this seat might want to use one of the ruleset's controls now."""
    return isinstance(game, Classic) and out_of_turn.has_a_say(game, seat)


def control_choice(game: AnyGame, seat: int, role: str) -> Choice | None:
    """The control that a seat which `has_a_say` would use, if any."""
    assert isinstance(game, Classic)
    return out_of_turn.choice(game, seat, strategy(game.id, role))
