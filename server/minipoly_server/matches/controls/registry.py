"""The features of the table, and the one list of controls that they make together."""

import msgspec

from minipoly_server.matches.controls import autopilot, clock, rematch, seats
from minipoly_server.matches.controls.feature import Available, Blocked, Feature, Use, Viewer
from minipoly_server.matches.match import Match
from minipoly_server.rules.answers import checked_args
from minipoly_shared.actions import UseControl
from minipoly_shared.controls import Control, Controls
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event
from minipoly_shared.i18n import Text, joined, msg

FEATURES: list[Feature] = [autopilot.feature, seats.feature, clock.feature, rematch.feature]
"""In the order in which clients list their controls."""


class Listing(msgspec.Struct, frozen=True):
    """What one person may do and should know. It is cheap to compare, so that only a change is sent."""

    controls: list[Control]
    notices: list[Text]

    def message(self) -> Controls:
        notice = joined(self.notices, "sentences") if self.notices else Text("")
        return Controls(controls=self.controls, notice=notice.english, notice_i18n=notice.i18n)


def list_controls(match: Match, viewer: Viewer) -> Listing:
    controls, notices = [], []
    for feature in FEATURES:
        for entry in feature(match, viewer):
            if isinstance(entry, Text):
                notices.append(entry)
            elif isinstance(entry, Available) and viewer.seat is not None:
                controls.append(entry.control)
    return Listing(controls, notices)


def use_control(match: Match, seat: int, action: UseControl, now: float) -> list[Event]:
    available = _find(match, Viewer(match, seat, now), action.id)
    if action.seq is not None and action.seq < available.since:
        raise Refusal(ErrorCode.NOT_NOW, msg("The game has moved on since you chose that."))
    return available.handler(match, Use(seat, now, checked_args(available.control.fields, action.args or {})))


def _find(match: Match, viewer: Viewer, control_id: str) -> Available:
    for feature in FEATURES:
        for entry in feature(match, viewer):
            if isinstance(entry, Available) and entry.control.id == control_id:
                return entry
            if isinstance(entry, Blocked) and entry.id == control_id:
                raise Refusal(ErrorCode.NOT_NOW, entry.reason)
    raise Refusal(ErrorCode.NOT_NOW, msg("That is not something that you can do just now."))
