"""The host lets in someone who has asked for a seat, or turns them away."""

from collections.abc import Iterator
from functools import partial

from minipoly_server.matches import club
from minipoly_server.matches.controls.feature import ChangesAt, Entry, Use, Viewer, control
from minipoly_server.matches.match import Match
from minipoly_server.matches.names import check_name_is_free
from minipoly_server.matches.seat_requests import SeatRequest
from minipoly_server.matches.stored import Occupant
from minipoly_shared.events import Event
from minipoly_shared.i18n import Text, msg


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    if not viewer.may_host or match.game.status != "playing":
        return
    requests = {
        code: each for code, each in match.hosting.requests.items() if _can_be_answered(match, each, viewer.now)
    }
    # With several, one key could let in a stranger in place of a friend.
    yes, no = ("i", "t") if len(requests) == 1 else (None, None)
    for code, request in requests.items():
        answer = partial(control, urgent=True, since=request.since)
        let_in = msg("Let {name} in (code {code})", name=request.name, code=code)
        turn_away = msg("Turn {name} away (code {code})", name=request.name, code=code)
        yield answer(f"admit:{code}", let_in, partial(_admit, code), shortcut=yes)
        yield answer(f"turn_away:{code}", turn_away, partial(_turn_away, code), shortcut=no)
        yield ChangesAt(request.expires)
    for seat, name in dict.fromkeys((each.seat, each.name) for each in requests.values()):
        yield from _notices(match, seat, name, viewer)


def _can_be_answered(match: Match, request: SeatRequest, now: float) -> bool:
    seat = request.seat
    return request.stands(now) and not match.game.table.players[seat].out and seat != match.hosting.creator


def _notices(match: Match, seat: int, name: str, viewer: Viewer) -> Iterator[Text]:
    player = match.name(seat)
    if match.played_by(seat) == "human" and name == match.progress.occupants[seat].name:
        yield msg("Someone asks to come back as {player}.", player=player)
    else:
        yield msg("{name} asks for the seat of {player}.", name=name, player=player)
    if seat in viewer.connected:
        yield msg("{player} is still connected.", player=player)
    if match.progress.occupants[seat].member:
        yield msg("The seat would no longer be rated. A member keeps it rated by returning from the club's page.")


def _admit(code: str, match: Match, use: Use) -> list[Event]:
    hosting, request = match.hosting, match.hosting.requests[code]
    seat = request.seat
    before, was_person = match.name(seat), match.played_by(seat) == "human"
    check_name_is_free(match, request.name, apart_from=seat)
    club.replace_player(match, use.seat, seat, use.now)
    del hosting.requests[code]
    for other in hosting.requests.values():
        other.turned_away |= other.seat == seat
    hosting.kept.pop(seat, None)
    played_by = None if match.config.kinds[seat] == "human" else "human"
    match.set_occupant(seat, Occupant(request.name, request.token_hash, played_by=played_by))
    if request.token_hash == hosting.token_hash:
        hosting.seat_creator(seat)
    if (menu := match.menu) and menu.seat == seat:
        match.start_clock(use.now)
    if was_person and match.name(seat) == before:
        return [match.tell("admit", "The host lets {player} back in, on another device.", seat)]
    return [match.tell("admit", "The host lets {player} in, to play the seat of {before}.", seat, before=before)]


def _turn_away(code: str, match: Match, use: Use) -> list[Event]:
    request = match.hosting.requests[code]
    request.turned_away = True
    return [match.tell("turn_away", "The host refuses the request for the seat of {player}.", request.seat)]
