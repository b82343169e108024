"""Asking the host of a running game for a seat: one's own, from a new device, or a computer's."""

from minipoly_server.matches import seat_requests
from minipoly_server.matches.hosting import hashed
from minipoly_server.matches.match import Match
from minipoly_server.matches.names import check_name_is_free
from minipoly_server.matches.seat_requests import REQUEST_SECONDS, SeatRequest
from minipoly_shared.errors import ErrorCode, Refusal, invalid_field
from minipoly_shared.events import Event
from minipoly_shared.games import Asked
from minipoly_shared.i18n import msg


def ask(match: Match, seat: int, name: str, token: str, now: float, origin: str) -> tuple[Asked, list[Event]]:
    """Asking again with the same token makes no update, and is refused once the request has come to nothing."""
    hosting = match.progress.hosting
    if not hosting or match.game.status != "playing":
        raise Refusal(ErrorCode.NOT_NOW, msg("A seat can be asked for only in a running game that has a host."))
    if all(player.seat != seat for player in match.game.still_in()):
        raise invalid_field("seat", msg("Nobody who is still in the game has that seat."))
    if seat == hosting.creator:
        raise Refusal(ErrorCode.NOT_NOW, msg("The seat of whoever made this game cannot be given away."))
    events, requests = [], hosting.requests
    if not (code := seat_requests.code_of(requests, seat, hashed(token))):
        check_name_is_free(match, name, apart_from=seat)
        request = SeatRequest(seat, name, hashed(token), origin, round(now + REQUEST_SECONDS, 3), since=match.seq + 1)
        code = seat_requests.add(requests, request, now)
        events.append(match.tell("request", "Someone asks the host for the seat of {player}.", seat))
    elif requests[code].turned_away:
        raise Refusal(ErrorCode.NOT_NOW, msg("The host did not let you in."))
    elif not requests[code].stands(now):
        raise Refusal(ErrorCode.NOT_NOW, msg("The host did not answer in time. You can ask again."))
    return Asked(seat, token, code, requests[code].expires), events
