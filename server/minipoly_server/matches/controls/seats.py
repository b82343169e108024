"""Starting the game, giving up a seat before the start, and resigning after it."""

from collections.abc import Iterator

from minipoly_server.matches.controls import host
from minipoly_server.matches.controls.feature import HOST_ONLY, OUT, Entry, Use, Viewer, control
from minipoly_server.matches.match import Match
from minipoly_shared.events import Event
from minipoly_shared.i18n import listed, msg, plural

_STARTED = msg("The game has already started.")


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    if match.game.status == "waiting":
        yield from _starting(match, viewer)
        yield _LEAVE.unless(viewer.not_playing if viewer.seat is None else None)
    else:
        yield _START.unless(_STARTED)
        yield _LEAVE.unless(_STARTED)
    yield _RESIGN.unless(viewer.not_playing)
    if viewer.not_playing is OUT:
        yield OUT


def _starting(match: Match, viewer: Viewer) -> Iterator[Entry]:
    """Once the host has gone anyone may start, since a client of the first release cannot claim the role."""
    hosting, least, free = match.progress.hosting, match.rules.min_players, match.free_seats()
    kept = [hosting.kept[seat].name for seat in free if seat in hosting.kept] if hosting else []
    if kept:
        yield plural(
            "A seat is kept for {players}.", "Seats are kept for {players}.", count=len(kept), players=listed(kept)
        )
    count = max(0, least - len(match.progress.occupants) - len(kept)) if hosting else len(free)
    if count:
        yield plural("Waiting for {count} more player.", "Waiting for {count} more players.", count=count)
    start = _START_WITHOUT_SOME if (kept if hosting else free) else _START
    if len(match.progress.occupants) < least:
        yield start.unless(msg("It takes {least} players to start.", least=least))
    elif not hosting or viewer.may_host or viewer.now >= hosting.claimable_at:
        yield start
    else:
        yield start.unless(HOST_ONLY)
        if hosting.host in match.progress.occupants:
            yield msg("{player} is the host, and starts the game.", player=match.name(hosting.host))
        else:
            yield msg("The host starts the game.")


def _start(match: Match, use: Use) -> list[Event]:
    return match.start(use.now)


def _leave(match: Match, use: Use) -> list[Event]:
    left = match.tell("leave", "{player} leaves the table.", use.seat)
    match.set_occupant(use.seat, None)
    if hosting := match.progress.hosting:
        hosting.release(use.seat)
    return [left, *host.pass_on(match, use.seat, use.now)]


def _resign(match: Match, use: Use) -> list[Event]:
    game, progress = match.game, match.progress
    events = match.move_aside(lambda: game.resign(use.seat, match.dice))
    progress.autopilot = [seat for seat in progress.autopilot if seat != use.seat]
    return [*events, *host.pass_on(match, use.seat, use.now)] if game.status == "playing" else events


_START = control("start", msg("Start the game"), _start, urgent=True, shortcut="s")
_START_WITHOUT_SOME = control("start", msg("Start without the empty seats"), _start, urgent=True, shortcut="s")
_LEAVE = control("leave", msg("Give up my seat"), _leave)
_RESIGN = control(
    "resign",
    msg("Resign"),
    _resign,
    confirm=msg("You will be out of this game for good. To take a break, just leave: your seat is saved."),
)
