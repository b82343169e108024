"""Asking the host of a running game for a seat: one's own, from a new device, or a computer's."""

import secrets

from minipoly_server.matches.hosting import SeatRequest, hashed
from minipoly_server.matches.match import Match
from minipoly_server.matches.names import check_name_is_free
from minipoly_shared.errors import ErrorCode, Refusal, invalid_field
from minipoly_shared.events import Event
from minipoly_shared.games import Asked
from minipoly_shared.i18n import msg

REQUEST_SECONDS = 300


def ask(match: Match, seat: int, name: str, token: str, now: float) -> tuple[Asked, list[Event]]:
    """Asking again with the same token makes no update, and is refused once the request has come to nothing."""
    hosting = match.progress.hosting
    if not hosting or match.game.status != "playing":
        raise Refusal(ErrorCode.NOT_NOW, msg("A seat can be asked for only in a running game that has a host."))
    if all(player.seat != seat for player in match.game.still_in()):
        raise invalid_field("seat", msg("Nobody who is still in the game has that seat."))
    if seat == hosting.creator:
        raise Refusal(ErrorCode.NOT_NOW, msg("The seat of whoever made this game cannot be given away."))
    events, request = [], hosting.requests.get(seat)
    if not request or request.token_hash != hashed(token):
        if request and request.stands(now):
            raise Refusal(ErrorCode.NOT_NOW, msg("Someone else is asking for that seat. Try again in a few minutes."))
        check_name_is_free(match, name, apart_from=seat)
        code = f"{secrets.randbelow(10_000):04}"  # Lets the host tell a friend's request from a stranger's.
        request = SeatRequest(name, hashed(token), code, round(now + REQUEST_SECONDS, 3), since=match.seq + 1)
        others = {each: asked for each, asked in hosting.requests.items() if asked.token_hash != request.token_hash}
        hosting.requests = {**others, seat: request}  # A token can play only one seat.
        events.append(match.tell("request", "Someone asks the host for the seat of {player}.", seat))
    elif request.turned_away:
        raise Refusal(ErrorCode.NOT_NOW, msg("The host did not let you in."))
    elif not request.stands(now):
        raise Refusal(ErrorCode.NOT_NOW, msg("The host did not answer in time. You can ask again."))
    return Asked(seat, token, request.code, request.expires), events
