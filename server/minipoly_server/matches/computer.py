"""Asks a computer for its choice. One that fails must not stall its game, so it then takes the menu's default."""

import logging

from minipoly_server.computers.registry import strategy
from minipoly_server.rules.registry import AnyGame
from minipoly_shared.menu import Choice

log = logging.getLogger(__name__)


def decide(code: str, game: AnyGame, role: str) -> Choice:
    assert game.menu
    try:
        return strategy(game.id, role)(game, game.menu)
    except Exception:
        return default_after_failure(code, game, role)


def default_after_failure(code: str, game: AnyGame, role: str) -> Choice:
    """Call it from an `except` block: it logs the exception."""
    assert game.menu
    log.exception("game %s: the %s failed, and takes the default", code, role)
    return Choice(game.menu.default)
