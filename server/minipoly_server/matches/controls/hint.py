"""The expert's advice on the standing menu, for someone who plays alone and for no rating."""

from collections.abc import Iterator

from minipoly_server.computers.hints import advice
from minipoly_server.matches.controls.feature import Entry, FollowsMoves, Use, Viewer, control
from minipoly_server.matches.match import Match
from minipoly_server.matches.stored import GivenHint
from minipoly_shared.events import Event
from minipoly_shared.i18n import Text, msg


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    yield _HINT.unless(reason := why_not(match, viewer))
    if reason in (None, _NOT_YOUR_MOVE):
        yield FollowsMoves()
    if not reason and (given := match.progress.hint) and given.seq == match.seq:
        yield Text(given.text, given.text_i18n)


def why_not(match: Match, viewer: Viewer) -> Text | None:
    """None if the viewer may have a hint now."""
    if reason := viewer.not_playing or _why_never(match):
        return reason
    menu = match.menu
    if menu is None or menu is not match.game.menu or menu.seat != viewer.seat or match.computer_role(menu.seat):
        return _NOT_YOUR_MOVE
    return None


def _why_never(match: Match) -> Text | None:
    if match.config.club:
        return _RATED
    people = sum(match.config.kinds[seat] == "human" for seat in match.progress.occupants)
    return _NOT_ALONE if max(people, match.progress.people_seated) > 1 else None


def _give(match: Match, use: Use) -> list[Event]:
    """A room has had the expert think beforehand, off the event loop, unless another update got in between."""
    text = match.advice[1] if match.advice and match.advice[0] == match.seq else advice(match.game)[1]
    match.progress.hint = GivenHint(match.seq + 1, text.english, text.i18n)
    return [match.tell("hint", "{player} asks for a hint.", use.seat)]


_RATED = msg("There are no hints in a club's games.")
_NOT_ALONE = msg("Hints are for a game that has only ever had one person in it.")
_NOT_YOUR_MOVE = msg("There is a hint when the game is waiting for your move.")
_HINT = control("hint", msg("Ask for a hint"), _give, shortcut="h")
