"""Refusals that several parts of the server give."""

import logging

from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import msg

log = logging.getLogger(__name__)


def unknown_game() -> Refusal:
    return Refusal(ErrorCode.UNKNOWN_GAME, msg("There is no game with that code on this server."))


def bad_token() -> Refusal:
    return Refusal(ErrorCode.BAD_TOKEN, msg("The token is missing, or is not for a seat in this game."))


def unavailable() -> Refusal:
    return Refusal(
        ErrorCode.UNAVAILABLE, msg("The server cannot use its database just now. The game is safe; try again.")
    )


def fault(code: str) -> Refusal:
    """Call it from an `except` block: it logs the exception, as a fault of this one game."""
    log.exception("game %s: fault", code)
    return Refusal(
        ErrorCode.UNAVAILABLE, msg("The server met a fault in game {code}; its log has the details.", code=code)
    )


def needs_key(*, was_given: bool) -> Refusal:
    if was_given:
        return Refusal(ErrorCode.NEEDS_KEY, msg("That is not this server's key."))
    return Refusal(
        ErrorCode.NEEDS_KEY, msg("Creating a game or a club on this server takes a key; ask whoever runs it.")
    )


def deleted() -> Refusal:
    return Refusal(ErrorCode.UNKNOWN_GAME, msg("This game has been deleted from the server."))
