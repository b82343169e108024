"""Starting without the empty seats, giving up a seat before the start, and resigning after it."""

from collections.abc import Iterator

from minipoly_server.matches.controls.feature import OUT, Entry, Use, Viewer, control
from minipoly_server.matches.match import Match
from minipoly_shared.events import Event
from minipoly_shared.i18n import msg, plural

_STARTED = msg("The game has already started.")


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    if match.game.status == "waiting":
        least, free = match.rules.min_players, len(match.free_seats())
        too_few = len(match.progress.occupants) < least
        yield plural("Waiting for {count} more player.", "Waiting for {count} more players.", count=free)
        yield _START.unless(msg("It takes {least} players to start.", least=least) if too_few else None)
        yield _LEAVE
    else:
        yield _START.unless(_STARTED)
        yield _LEAVE.unless(_STARTED)
    yield _RESIGN.unless(viewer.not_playing)
    if viewer.not_playing is OUT:
        yield OUT


def _start(match: Match, use: Use) -> list[Event]:
    return match.start()


def _leave(match: Match, use: Use) -> list[Event]:
    left = match.tell("leave", "{player} leaves the table.", use.seat)
    match.vacate(use.seat)
    return [left]


def _resign(match: Match, use: Use) -> list[Event]:
    game, progress = match.game, match.progress
    before = game.menu
    events = game.resign(use.seat, match.dice)
    progress.autopilot = [seat for seat in progress.autopilot if seat != use.seat]
    if game.menu != before:  # Otherwise it is another player's, and keeps its id and its deadline.
        match.close_menu()
    return events


_START = control("start", msg("Start without the empty seats"), _start, urgent=True, shortcut="s")
_LEAVE = control("leave", msg("Give up my seat"), _leave)
_RESIGN = control(
    "resign",
    msg("Resign"),
    _resign,
    confirm=msg("You will be out of this game for good. To take a break, just leave: your seat is saved."),
)
