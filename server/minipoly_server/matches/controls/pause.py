"""A break, which stops the clocks and the computers. A person's own choice is still accepted."""

from collections.abc import Iterator

from minipoly_server.matches.controls.feature import Blocked, Entry, Use, Viewer, control, rationed
from minipoly_server.matches.match import Match
from minipoly_server.matches.stored import Pause
from minipoly_shared.events import Event, make_event
from minipoly_shared.i18n import msg

_NOT_PAUSED = Blocked("resume", msg("The game is not paused."))
_TOO_OFTEN = msg("You have paused three times in this round. You can pause again in the next.")


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    if pause := match.progress.pause:
        resume = control("resume", msg("Resume the game"), _resume, urgent=True, shortcut="p", since=pause.since)
        yield resume.unless(viewer.not_playing)
        yield _PAUSE.unless(msg("The game is already paused."))
        yield msg("{player} has paused the game.", player=match.name(pause.seat))
    elif viewer.seat is None or viewer.not_playing:
        yield _PAUSE.unless(viewer.not_playing)
    else:
        yield from rationed(_PAUSE, match, viewer.seat, _TOO_OFTEN)
        yield _NOT_PAUSED


def end_if_pointless(match: Match, now: float) -> list[Event]:
    """A pause ends with the game, and when no person is left who could end it."""
    if not match.progress.pause or (match.game.status == "playing" and match.people()):
        return []
    _end(match, now)
    return [make_event("resume", msg("The game goes on."), {})] if match.game.status == "playing" else []


def _pause(match: Match, use: Use) -> list[Event]:
    match.progress.pause = Pause(use.seat, use.now, since=match.seq + 1)
    return [match.tell("pause", "{player} pauses the game.", use.seat)]


def _resume(match: Match, use: Use) -> list[Event]:
    _end(match, use.now)
    return [match.tell("resume", "{player} resumes the game.", use.seat)]


def _end(match: Match, now: float) -> None:
    match.postpone(now - match.clock_time(now))
    match.progress.pause = None


_PAUSE = control("pause", msg("Pause the game"), _pause)
