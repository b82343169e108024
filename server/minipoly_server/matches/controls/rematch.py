"""After the end, a new game like this one for the seats that played."""

from collections.abc import Iterator

from minipoly_server.matches import create
from minipoly_server.matches.controls.feature import Entry, Use, Viewer, control
from minipoly_server.matches.match import Match
from minipoly_shared.codes import new_code
from minipoly_shared.events import Event
from minipoly_shared.i18n import msg


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    if match.game.status != "finished":
        yield _TOO_EARLY
    elif match.progress.next_game is None:
        yield _ASK
    else:
        yield _JOIN
        yield msg("A rematch is on offer.")


def _rematch(match: Match, use: Use) -> list[Event]:
    """Asking again keeps the code. The room then creates the game only if it has expired with nobody seated."""
    progress = match.progress
    progress.next_game = progress.next_game or new_code()
    board = match.rules.board(match.setup)  # Not the stored board, which in format 1 has no facts.
    match.rematch = create.rematch(match.config, board, sorted(progress.occupants), progress.next_game, use.now)
    return [match.tell("rematch", "{player} wants a rematch.", use.seat)]


_ASK = control("rematch", msg("Rematch"), _rematch, urgent=True, opens="next_game")
_JOIN = control("rematch", msg("Join the rematch"), _rematch, urgent=True, opens="next_game")
_TOO_EARLY = _ASK.unless(msg("A rematch has to wait until the game is over."))
