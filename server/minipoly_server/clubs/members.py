"""Becoming a member, and getting back in on another device. Each step changes a Club, or raises a Refusal."""

from minipoly_server.clubs.club import Club, Member, with_device
from minipoly_server.matches import seat_requests
from minipoly_server.matches.hosting import hashed
from minipoly_server.matches.seat_requests import REQUEST_SECONDS, SeatRequest
from minipoly_shared.clubs import Membership, PendingReturn
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import msg
from minipoly_shared.text import look_alike

MOST_EVER = 5000  # Those who were removed or merged included, since the ratings still have them.


def join(club: Club, name: str, token: str, most_members: float) -> Membership:
    if member := club.member_with(token):
        return Membership(member, token)
    if not (club.takes_newcomers or club.is_organiser(token)):
        raise Refusal(ErrorCode.FORBIDDEN, msg("This club is closed to newcomers. Ask its organiser to open it."))
    if len(club.members) >= most_members or club.last_member >= MOST_EVER:
        raise Refusal(ErrorCode.NOT_NOW, msg("This club has as many members as it can hold."))
    check_name_is_free(club, name)
    club.last_member += 1
    club.members[club.last_member] = Member(name, [hashed(token)])
    return Membership(club.last_member, token)


def check_name_is_free(club: Club, name: str, apart_from: int | None = None) -> None:
    if any(look_alike(name, each.name) for key, each in club.members.items() if key != apart_from):
        raise Refusal(ErrorCode.NAME_TAKEN, msg("The club already has a member called {name}.", name=name), "name")


def ask_to_return(club: Club, member_id: int, token: str, now: float, origin: str) -> Membership | PendingReturn:
    """Asking again with the same token changes nothing, and is refused once the request has come to nothing."""
    member, requests = club.member(member_id), club.requests
    if known := club.member_with(token):
        return Membership(known, token)
    is_organisers = not set(member.token_hashes).isdisjoint(club.organiser_hashes)
    if club.is_organiser(token) or (now < club.door_open_until and not is_organisers):
        let_in(club, member_id, hashed(token))
        return Membership(member_id, token)
    if not (code := seat_requests.code_of(requests, member_id, hashed(token))):
        request = SeatRequest(member_id, member.name, hashed(token), origin, round(now + REQUEST_SECONDS, 3))
        code = seat_requests.add(requests, request, now)
    elif requests[code].turned_away:
        raise Refusal(ErrorCode.NOT_NOW, msg("The organiser did not let you in."))
    elif not requests[code].stands(now):
        raise Refusal(ErrorCode.NOT_NOW, msg("The organiser did not answer in time. You can ask again."))
    return PendingReturn(member_id, member.name, code, requests[code].expires)


def let_in(club: Club, member_id: int, token_hash: str) -> None:
    """A token is only ever one member's."""
    for each in club.members.values():
        each.token_hashes = [known for known in each.token_hashes if known != token_hash]
    member = club.members[member_id]
    member.token_hashes = with_device(member.token_hashes, token_hash)
    club.requests = {code: each for code, each in club.requests.items() if each.token_hash != token_hash}


def standing_requests(club: Club, now: float) -> list[PendingReturn]:
    return [
        PendingReturn(request.seat, club.members[request.seat].name, code, request.expires)
        for code, request in club.requests.items()
        if request.stands(now)
    ]
