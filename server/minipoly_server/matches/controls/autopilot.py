"""Letting the computer play one's seat, and taking the seat back."""

from collections.abc import Iterator

from minipoly_server.matches.controls.feature import Entry, Viewer, control
from minipoly_server.matches.match import Match
from minipoly_shared.events import Event
from minipoly_shared.i18n import msg


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    if viewer.not_playing:
        yield _TURN_ON.unless(viewer.not_playing)
        yield _TAKE_BACK.unless(viewer.not_playing)
    elif viewer.seat in match.progress.autopilot:
        yield _TAKE_BACK
        yield msg("The computer is playing for you.")
    else:
        yield _TURN_ON


def switch(match: Match, seat: int, *, on: bool) -> list[Event]:
    others = [each for each in match.progress.autopilot if each != seat]
    match.progress.autopilot = [*others, seat] if on else others
    if on:
        return [match.tell("autopilot", "{player} is on autopilot.", seat)]
    return [match.tell("autopilot", "{player} takes the seat back.", seat)]


_TURN_ON = control(
    "autopilot", msg("Let the computer play for me"), lambda match, use: switch(match, use.seat, on=True)
)
_TAKE_BACK = control(
    "take_back",
    msg("Take my seat back"),
    lambda match, use: switch(match, use.seat, on=False),
    urgent=True,
    shortcut="a",
)
