"""A limit on the playing time. When it runs out, the round in progress is the last."""

from collections.abc import Iterator

from minipoly_server.matches.controls.feature import ChangesAt, Entry, Viewer
from minipoly_server.matches.match import Match
from minipoly_shared.events import Event, make_event
from minipoly_shared.i18n import msg

WARNING_SECONDS = 300

_LAST_ROUND = msg("Time is up: this round is the last, and then the richest wins.")


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    ends_at = match.progress.ends_at
    if match.game.status != "playing":
        return
    if match.game.table.time_is_up or _has_run_out(match, viewer.now):
        yield _LAST_ROUND
    elif ends_at is None or match.progress.pause:
        return
    elif viewer.now < ends_at - WARNING_SECONDS:
        yield ChangesAt(ends_at - WARNING_SECONDS)
    else:
        yield msg("The last round comes within five minutes.")
        yield ChangesAt(ends_at)


def note_expiry(match: Match, now: float) -> None:
    """Call it before a move, which may be the one that ends the round."""
    if _has_run_out(match, now):
        match.game.table.time_is_up = True


def warn(match: Match) -> list[Event]:
    """Tells the table once, in the first update after the time has run out."""
    progress, playing = match.progress, match.game.status == "playing"
    if progress.ends_at is None or (playing and not match.game.table.time_is_up):
        return []
    progress.ends_at = None
    return [make_event("last_round", _LAST_ROUND, {})] if playing else []


def _has_run_out(match: Match, now: float) -> bool:
    return match.progress.ends_at is not None and match.clock_time(now) >= match.progress.ends_at
