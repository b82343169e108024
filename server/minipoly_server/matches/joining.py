"""What a join does: takes a free seat, takes the one that a rematch keeps, or asks the host for one."""

from collections.abc import Sequence

from minipoly_server.matches import admission, club
from minipoly_server.matches.hosting import NO_SEAT, KeptSeat, hashed
from minipoly_server.matches.match import Match
from minipoly_server.matches.names import check_name_is_free
from minipoly_server.matches.stored import Occupant
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event
from minipoly_shared.games import Asked, Join, Joined
from minipoly_shared.i18n import listed, msg
from minipoly_shared.text import look_alike

MORE_DEVICES = 8  # That may follow one person to a rematch with tokens of their own. The earliest then makes way.


def join(
    match: Match, request: Join, token: str, now: float, member_ids: Sequence[int] = (), origin: str = ""
) -> tuple[Joined | Asked, list[Event]]:
    """There are no events if the join is a repeat. A member of the game's club who has a seat gets that one again."""
    events: list[Event] = []
    if match.seat_of(token) in (None, NO_SEAT):
        if (own := club.seat_of(match, member_ids)) is not None:
            events = _add_device(match, own, token)
        elif request.seat is not None:
            return admission.ask(match, request.seat, request.name, token, now, origin)
        else:
            events = _take_seat(match, request, token, now, member_ids)
    seat = match.seat_of(token)
    assert seat is not None
    return Joined(seat, token, entropy_unused=match.progress.occupants[seat].entropy != request.entropy), events


def _take_seat(match: Match, request: Join, token: str, now: float, member_ids: Sequence[int]) -> list[Event]:
    hosting = match.progress.hosting
    kept = hosting.kept if hosting else {}
    tokens = {hashed(token), hashed(request.previous_token or token)}
    own = next(
        (seat for seat, each in kept.items() if tokens & {*each.token_hashes} or each.member in member_ids), None
    )
    if own is not None and kept[own].proven:
        return _add_device(match, own, token)
    if match.game.status == "finished":
        raise Refusal(ErrorCode.GAME_FULL, msg("This game is over, but you can watch its replay."))
    if match.game.status == "playing":
        raise Refusal(ErrorCode.GAME_FULL, msg("This game has already started, but you can watch it."))
    # Whoever proves that a seat is theirs displaces anyone who took it under their name.
    seat = _free_seat(match, request.name, kept) if own is None else own
    _check_name(match, request.name, seat)
    is_creator = match.seat_of(token) == NO_SEAT
    occupant = Occupant(request.name, hashed(token), request.entropy, muted=seat in kept and kept[seat].muted)
    if own is not None:
        occupant.member = kept[own].member
    if member_ids:
        occupant.member = member_ids[0]
    match.set_occupant(seat, occupant)
    joined = [match.tell("join", "{player} joins the game.", seat)]
    if not hosting:
        return joined if match.free_seats() else [*joined, *match.start(now)]
    if own is not None:
        kept[own].proven, is_creator = True, is_creator or (kept[own].was_creator and hosting.creator == NO_SEAT)
        if kept[own].was_host and hosting.host == NO_SEAT:
            hosting.host, hosting.host_seen = seat, now
    if is_creator:
        hosting.seat_creator(seat)
    return joined


def _free_seat(match: Match, name: str, kept: dict[int, KeptSeat]) -> int:
    """The first release's client brings only a name to a rematch, so a kept seat also goes to that name."""
    free = match.free_seats()
    named = [seat for seat in free if seat in kept and look_alike(name, kept[seat].name)]
    if seats := named or [seat for seat in free if seat not in kept]:
        return seats[0]
    if free:
        names = listed(kept[seat].name for seat in free)
        raise Refusal(ErrorCode.GAME_FULL, msg("The seats are kept for {players}, but you can watch.", players=names))
    raise Refusal(ErrorCode.GAME_FULL, msg("Every seat is taken, but you can watch."))


def _check_name(match: Match, name: str, seat: int) -> None:
    """A guest's namesake is most likely that guest on another device, who cannot ask for a seat before the start."""
    hosting, occupants = match.progress.hosting, match.progress.occupants
    guests = [each for each in match.people() if each not in (seat, hosting.creator)] if hosting else []
    if any(look_alike(name, occupants[each].name) for each in guests):
        reason = msg(
            "Someone at this table is already called {name}; choose another name. "
            "If that is you, type your seat key, or have the host remove that seat and then take it again.",
            name=name,
        )
        raise Refusal(ErrorCode.NAME_TAKEN, reason, field="name")
    check_name_is_free(match, name, apart_from=seat)


def _add_device(match: Match, seat: int, token: str) -> list[Event]:
    occupant = match.progress.occupants[seat]
    if match.seat_of(token) == NO_SEAT:
        match.hosting.seat_creator(seat)
    occupant.more_hashes = [*occupant.more_hashes, hashed(token)][-MORE_DEVICES:]
    return [match.tell("device", "{player} joins from another device.", seat)]
