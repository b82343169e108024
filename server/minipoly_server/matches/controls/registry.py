"""The features of the table, and the one list of controls that they make together."""

from minipoly_server.matches.controls import (
    admit,
    arrange,
    autopilot,
    clock,
    club,
    finish,
    guests,
    hint,
    host,
    pause,
    rematch,
    ruleset,
    seats,
    time_limit,
)
from minipoly_server.matches.controls.feature import Available, Blocked, Entry, Feature, Use, Viewer
from minipoly_server.matches.match import Match
from minipoly_server.rules.answers import checked_args
from minipoly_server.rules.frozen import FrozenControls, FrozenUnavailable
from minipoly_shared.actions import UseControl
from minipoly_shared.controls import Controls
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event
from minipoly_shared.i18n import Text, joined, msg

FEATURES: list[Feature] = [
    autopilot.feature,
    seats.feature,
    clock.feature,
    club.feature,
    rematch.feature,
    pause.feature,
    finish.feature,
    time_limit.feature,
    admit.feature,
    arrange.feature,
    guests.feature,
    host.feature,
    ruleset.feature,
    hint.feature,
]
"""In the order in which clients list their controls."""

_CHANGE_THE_TABLE = frozenset({"bankrupt", "result", "vote", "last_round", "host"})  # Kinds of event.


def list_entries(match: Match, viewer: Viewer) -> list[Entry]:
    """What every feature has for one person. Two such lists are quick to compare."""
    return [entry for feature in FEATURES for entry in feature(match, viewer)]


def is_ordinary_move(events: list[Event]) -> bool:
    """Whether an update is a board move that leaves the table as it was: who is in, the host and any vote."""
    return events[0]["kind"] == "choice" and _CHANGE_THE_TABLE.isdisjoint([event["kind"] for event in events])


def as_message(entries: list[Entry], seat: int | None) -> Controls:
    controls = [entry.control for entry in entries if isinstance(entry, Available) and seat is not None]
    notices = [entry for entry in entries if isinstance(entry, Text)]
    notice = joined(notices, "sentences") if notices else Text("")
    unavailable = tuple(
        FrozenUnavailable(id=entry.id, reason=entry.reason.english, reason_i18n=entry.reason.i18n)
        for entry in entries
        if isinstance(entry, Blocked) and entry.shown
    )
    return FrozenControls(
        type="controls",
        controls=controls,
        notice=notice.english or None,
        notice_i18n=notice.i18n,
        unavailable=unavailable,
    )


def use_control(match: Match, seat: int, action: UseControl, now: float) -> list[Event]:
    available = _find(match, Viewer(match, seat, now), action.id)
    if action.seq is not None and not available.since <= action.seq <= match.seq:  # Higher only after a restore.
        raise Refusal(ErrorCode.NOT_NOW, msg("The game has moved on since you chose that."))
    args = checked_args(available.control.fields, action.args or {})
    return available.handler(match, Use(action.id, seat, now, args))


def _find(match: Match, viewer: Viewer, control_id: str) -> Available:
    for entry in list_entries(match, viewer):
        if isinstance(entry, Available) and entry.control.id == control_id:
            return entry
        if isinstance(entry, Blocked) and entry.id == control_id:
            raise Refusal(ErrorCode.NOT_NOW, entry.reason)
    raise Refusal(ErrorCode.NOT_NOW, msg("That is not something that you can do just now."))
