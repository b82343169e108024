"""Refusals that several parts of the server give."""

import logging

from minipoly_shared.errors import ErrorCode, Refusal

log = logging.getLogger(__name__)


def unknown_game() -> Refusal:
    return Refusal(ErrorCode.UNKNOWN_GAME, "There is no game with that code on this server.")


def bad_token() -> Refusal:
    return Refusal(ErrorCode.BAD_TOKEN, "The token is missing, or is not for a seat in this game.")


def unavailable() -> Refusal:
    return Refusal(ErrorCode.UNAVAILABLE, "The server cannot use its database just now. The game is safe; try again.")


def fault(code: str) -> Refusal:
    """Logs the exception being handled, as a fault of this one game."""
    log.exception("game %s: fault", code)
    return Refusal(ErrorCode.UNAVAILABLE, f"The server met a fault in game {code}; its log has the details.")
