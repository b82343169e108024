"""The host's role passes on when they leave, can be claimed while they are away, and returns to the creator."""

from collections.abc import Iterator
from functools import partial

from minipoly_server.matches import club
from minipoly_server.matches.controls import autopilot
from minipoly_server.matches.controls.feature import ChangesAt, Entry, Use, Viewer, control
from minipoly_server.matches.hosting import NO_SEAT
from minipoly_server.matches.match import Match
from minipoly_shared.events import Event, make_event
from minipoly_shared.i18n import msg

_GOING = frozenset({"leave", "resign", "decline_rematch"})  # Kinds of event.


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    hosting, seat = match.progress.hosting, NO_SEAT if viewer.seat is None else viewer.seat
    if not hosting or match.game.status == "finished":
        return
    if seat == hosting.host:
        if (creator := hosting.absent_creator) is not None:
            yield from _standing_in(match, creator)
    elif viewer.may_host:
        yield _TAKE_BACK
    elif viewer.seat is None:
        return
    elif viewer.now < hosting.claimable_at:
        yield _CLAIM.unless(msg("The role can be claimed once the host has been away for two minutes."))
        yield ChangesAt(hosting.claimable_at)
    elif _is_needed(match, viewer.now):
        yield _CLAIM_NOW
        yield msg("The host is away, and is needed.")
    else:
        yield _CLAIM


def _is_needed(match: Match, now: float) -> bool:
    is_asked = any(each.stands(now) for each in match.hosting.requests.values())
    return match.game.status == "waiting" or is_asked or _holds_up_vote(match, match.hosting.host)


def _holds_up_vote(match: Match, seat: int | None) -> bool:
    vote = match.progress.vote
    return vote is not None and seat in match.people() and seat not in vote.agreed


def _standing_in(match: Match, creator: int) -> Iterator[Entry]:
    """The creator cannot be removed. Without this, a game with no clock, or a vote, would wait for them for ever."""
    if match.game.status == "playing" and creator in match.people() and creator not in match.progress.autopilot:
        label = msg("Let the computer play for {player}", player=match.name(creator))
        urgent = _holds_up_vote(match, creator)
        yield control("stand_in", label, partial(_stand_in, creator), urgent=urgent)


def _stand_in(creator: int, match: Match, use: Use) -> list[Event]:
    club.replace_player(match, use.seat, creator, use.now)
    return autopilot.switch(match, creator, on=True)


def pass_on(match: Match, leaver: int, now: float) -> list[Event]:
    """If the host has just left, the role goes to the first person still in whose client can show its controls."""
    hosting, occupants = match.progress.hosting, match.progress.occupants
    if not hosting or hosting.host != leaver:
        return []
    hosting.host = None
    heirs = [seat for seat in match.people() if occupants[seat].uses_controls]
    return _appoint(match, heirs[0], now) if heirs else []


def note_action(match: Match, seat: int, events: list[Event], now: float) -> list[Event]:
    """Whatever the creator does takes the role back, unless they are going."""
    if not (hosting := match.progress.hosting):
        return []
    if seat == hosting.host:
        hosting.host_seen = now
    elif seat == hosting.creator and _GOING.isdisjoint(event["kind"] for event in events):
        return _appoint(match, seat, now)
    return []


def _appoint(match: Match, seat: int, now: float) -> list[Event]:
    hosting = match.hosting
    hosting.host, hosting.host_seen = seat, now
    if seat == NO_SEAT:
        return [make_event("host", msg("Whoever made this game is the host again."), {})]
    return [match.tell("host", "{player} is now the host.", seat)]


def _claim(match: Match, use: Use) -> list[Event]:
    return _appoint(match, use.seat, use.now)


_CLAIM = control("claim_host", msg("Become the host"), _claim)
_CLAIM_NOW = control("claim_host", msg("Become the host"), _claim, urgent=True)
_TAKE_BACK = control("claim_host", msg("Be the host again"), _claim)
