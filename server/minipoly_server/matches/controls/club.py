"""Says, in a club's game, what is rated."""

from collections.abc import Iterator

from minipoly_server.matches.controls.feature import Entry, Viewer
from minipoly_server.matches.match import Match
from minipoly_shared.i18n import listed, msg, plural


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    if not match.config.club:
        return
    occupants = match.progress.occupants
    if match.game.status == "waiting":
        if len(match.free_seats()) + len([each for each in occupants.values() if each.member]) < 2:
            yield msg("This game is not rated: that takes two members of the club.")
            return
        yield msg("This game counts for the club's ratings.")
        if guests := [match.name(seat) for seat, each in occupants.items() if each.token_hash and not each.member]:
            yield plural(
                "{players} is a guest, and is not rated.",
                "{players} are guests, and are not rated.",
                count=len(guests),
                players=listed(guests),
            )
    elif not viewer.not_playing and viewer.seat in match.progress.autopilot and occupants[viewer.seat].member:
        left = match.progress.entrants[viewer.seat].left
        if not (left and left.cause == "replaced"):
            yield msg("Unless you take your seat back, the club counts this game as lost.")
