"""The example of docs/develop/controls.md. In the server it would be `matches/controls/wave.py`."""

from collections.abc import Iterator

from minipoly_server.matches.controls.feature import Entry, Use, Viewer, control
from minipoly_server.matches.match import Match
from minipoly_shared.events import Event
from minipoly_shared.i18n import msg


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    yield control("wave", msg("Wave to the table"), wave).unless(viewer.not_playing)


def wave(match: Match, use: Use) -> list[Event]:
    return [match.tell("wave", "{player} waves.", use.seat)]
