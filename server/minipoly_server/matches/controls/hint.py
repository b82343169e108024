"""The expert's advice on the standing menu, for someone who plays alone and for no rating."""

from collections.abc import Iterator

from minipoly_server.computers.hints import advice
from minipoly_server.matches.controls.feature import Entry, FollowsMoves, Use, Viewer, control
from minipoly_server.matches.match import Match
from minipoly_shared.events import Event
from minipoly_shared.i18n import Text, msg

ROUTINE = ("roll", "end")  # At these kinds of menu the control does not stand beside the options.


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    if reason := viewer.not_playing or _why_never(match):
        yield _HINT.unless(reason)
        return
    yield FollowsMoves()
    menu = match.menu
    if reason := why_not(match, viewer):
        yield _HINT.unless(reason)
    else:
        yield _HINT if menu and menu.kind in ROUTINE else _URGENT_HINT


def why_not(match: Match, viewer: Viewer) -> Text | None:
    """None if the viewer may have a hint now."""
    menu = match.menu
    if reason := viewer.not_playing or _why_never(match):
        return reason
    if menu is None or menu is not match.game.menu or menu.seat != viewer.seat or match.computer_role(menu.seat):
        return msg("There is a hint when the game is waiting for your move.")
    return None


def _why_never(match: Match) -> Text | None:
    if match.config.club:
        return _RATED
    people = sum(match.config.kinds[seat] == "human" for seat in match.progress.occupants)
    return _NOT_ALONE if max(people, match.progress.people_seated) > 1 else None


def _give(match: Match, use: Use) -> list[Event]:
    """A room has had the expert think beforehand, off the event loop, unless another update got in between."""
    text = match.advice[1] if match.advice and match.advice[0] == match.seq else advice(match.game)[1]
    return [match.tell("hint", "Hint for {player}. {advice}", use.seat, advice=text)]


_RATED = msg("There are no hints in a club's games.")
_NOT_ALONE = msg("Hints are for a game that has only ever had one person in it.")
_HINT = control("hint", msg("Ask for a hint"), _give)
_URGENT_HINT = control("hint", msg("Ask for a hint"), _give, urgent=True, shortcut="h")
