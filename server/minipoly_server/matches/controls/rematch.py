"""After the end, a new game like this one. A hosted one keeps everyone's seat, and the score of the series."""

from collections.abc import Iterator

from minipoly_server.matches import create
from minipoly_server.matches.controls.feature import Entry, Use, Viewer, control
from minipoly_server.matches.hosting import NO_SEAT
from minipoly_server.matches.match import Match
from minipoly_shared.codes import new_code
from minipoly_shared.events import Event, make_event
from minipoly_shared.games import Series
from minipoly_shared.i18n import Text, joined, msg, plural


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    progress, status = match.progress, match.game.status
    if status != "finished":
        yield _TOO_EARLY
    elif progress.next_game is None:
        yield _ASK
    else:
        yield _JOIN
        yield msg("A rematch is on offer.")
        if progress.hosting and viewer.seat is not None and viewer.seat not in progress.hosting.declined:
            yield _DECLINE
    if match.config.series and status != "playing":
        yield _score(create.series_after(match) if status == "finished" else match.config.series)


def _score(series: Series) -> Text:
    best_first = sorted(series.wins.items(), key=lambda each: -each[1])
    wins = joined((msg("{name} ({wins})", name=name, wins=wins) for name, wins in best_first), "commas")
    return plural(
        "Wins after {count} game: {wins}.", "Wins after {count} games: {wins}.", count=series.played, wins=wins
    )


def _rematch(match: Match, use: Use) -> list[Event]:
    """Asking again keeps the code. The room then creates the game only if it has expired with nobody seated."""
    progress = match.progress
    progress.next_game = progress.next_game or new_code()
    match.rematch = create.rematch(match, progress.next_game, use.now)
    if use.seat == NO_SEAT:
        return [make_event("rematch", msg("The host offers a rematch."), {})]
    return [match.tell("rematch", "{player} wants a rematch.", use.seat)]


def _decline(match: Match, use: Use) -> list[Event]:
    match.hosting.declined.append(use.seat)
    return [match.tell("decline_rematch", "{player} will not play again.", use.seat)]


def free_kept_seat(rematch: Match, seat: int) -> list[Event]:
    """What declining does to the rematch. A seat that has been taken there already has to be given up there."""
    hosting = rematch.hosting
    if rematch.game.status != "waiting" or seat in rematch.progress.occupants or seat not in hosting.kept:
        return []
    kept = hosting.kept.pop(seat)
    if kept.was_host and hosting.host == NO_SEAT:
        hosting.host = None
    return [make_event("seat", msg("{player} will not play again.", player=kept.name), {})]


_ASK = control("rematch", msg("Rematch"), _rematch, urgent=True, opens="next_game")
_JOIN = control("rematch", msg("Join the rematch"), _rematch, urgent=True, opens="next_game")
_DECLINE = control("decline_rematch", msg("Decline the rematch"), _decline, urgent=True)
_TOO_EARLY = _ASK.unless(msg("A rematch has to wait until the game is over."))
