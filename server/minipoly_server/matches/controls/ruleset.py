"""Hands on the controls that the ruleset offers, such as undo, and bids and offers out of turn."""

from collections.abc import Iterator

from minipoly_server.matches.controls.feature import Available, Blocked, ChangesAt, Entry, FollowsMoves, Use, Viewer
from minipoly_server.matches.match import Match
from minipoly_server.rules.controls import Hindrance, Move
from minipoly_shared.events import Event
from minipoly_shared.menu import Choice


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    game, progress = match.game, match.progress
    if not game.has_controls or viewer.seat is None or viewer.not_playing:
        return
    yield FollowsMoves()
    for entry in game.controls(game.table.players[viewer.seat]):
        if isinstance(entry, Hindrance):
            yield Blocked(entry.id, entry.reason, shown=True)
        elif not isinstance(entry, Move):
            yield entry
        elif entry.after_countdown and (progress.countdown is None or progress.pause):
            continue
        elif entry.after_countdown and progress.countdown and viewer.now < progress.countdown.ends:
            yield ChangesAt(progress.countdown.ends)
        else:
            yield Available(entry.control, _play, progress.subjects.get(entry.subject, 0))


def _play(match: Match, use: Use) -> list[Event]:
    return match.move_aside(lambda: match.game.use(use.seat, Choice(use.id, use.args), match.dice))
