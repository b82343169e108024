"""What a feature of the table is written with.

A feature is a function that yields, for one person, each of its controls and anything that they should be told.
The same function fills the client's list and checks the control that comes back, so the two cannot disagree.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import msgspec

from minipoly_server.matches.chat import ONLY_WATCHING
from minipoly_server.matches.hosting import NO_SEAT
from minipoly_server.matches.match import Match
from minipoly_server.rules.controls import make_control
from minipoly_shared.controls import Control
from minipoly_shared.events import Event
from minipoly_shared.i18n import Text, msg
from minipoly_shared.menu import Args, Field

NOT_STARTED = msg("The game has not started yet.")
OVER = msg("The game is over.")
OUT = msg("You are out of the game, but you can watch and chat.")
HOST_ONLY = msg("Only the host can do that.")

RATION = 3


class Viewer:
    """Whom controls are being listed for, and when. A spectator has no seat, and is given only the notices.

    `not_playing` is None for a player who is still in a running game, and otherwise says why they are not.
    `absent` and `connected` have the seats that are known to be so; a newcomer's is in neither. They are for notices
    alone: what may be done never depends on them.
    A host who is not playing has no seat either, but `may_host`.
    """

    __slots__ = ("absent", "connected", "may_host", "not_playing", "now", "seat")

    def __init__(
        self, match: Match, seat: int | None, now: float, absent: Collection[int] = (), connected: Collection[int] = ()
    ) -> None:
        hosting = match.progress.hosting
        self.seat = None if seat == NO_SEAT else seat
        self.may_host = hosting is not None and hosting.may_host(seat)
        self.now = now
        self.absent, self.connected = absent, connected
        self.not_playing = why_not_playing(match, seat)


@dataclass(slots=True)
class Use:
    """Who is using which control, when, and with what values for its fields. The values have been checked.

    The seat of a host who is not playing is NO_SEAT.
    """

    id: str
    seat: int
    now: float
    args: Args


Handler: TypeAlias = Callable[[Match, Use], list[Event]]
"""Does what a control does, and returns at least one event. It may raise a Refusal before it changes anything."""


class Blocked(msgspec.Struct, frozen=True):
    """A control that is not on offer, with the reason to give someone who sends it all the same.

    If it is `shown`, the client gets the reason beforehand.
    """

    id: str
    reason: Text
    shown: bool = False


class Available(msgspec.Struct, frozen=True):
    """A control that is on offer. `since` is the update that last changed what it is about."""

    control: Control
    handler: Handler
    since: int = 0

    def unless(self, reason: Text | None) -> "Available | Blocked":
        return self if reason is None else Blocked(self.control.id, reason)


class FollowsMoves(msgspec.Struct, frozen=True):
    """Yield this while a feature depends on cash, deeds or whose turn it is, so that it is run after every move."""


class ChangesAt(msgspec.Struct, frozen=True):
    """Yield this for a time to come at which the feature will yield something else, so that it is run again then."""

    time: float


Entry: TypeAlias = Available | Blocked | FollowsMoves | ChangesAt | Text
"""A Text is a notice for that person."""

Feature: TypeAlias = Callable[[Match, Viewer], Iterable[Entry]]


def control(
    control_id: str,
    label: Text,
    handler: Handler,
    *,
    group: str | None = None,
    fields: Sequence[Field] = (),
    confirm: Text | None = None,
    urgent: bool = False,
    shortcut: str | None = None,
    opens: str | None = None,
    since: int = 0,
) -> Available:
    """`Control` describes the keywords."""
    drawn = make_control(
        control_id, label, group=group, fields=fields, confirm=confirm, urgent=urgent, shortcut=shortcut, opens=opens
    )
    return Available(drawn, handler, since)


class _Rationed(msgspec.Struct, frozen=True):
    """A handler that also counts its use."""

    handler: Handler
    key: str
    uses: tuple[int, int]

    def __call__(self, match: Match, use: Use) -> list[Event]:
        events = self.handler(match, use)
        match.progress.uses[self.key] = self.uses
        return events


def rationed(available: Available, match: Match, seat: int, reason: Text) -> Iterator[Entry]:
    """Offers a control RATION times in a round, so that one person cannot hold up the others with it."""
    key, this_round = f"{available.control.id}:{seat}", match.game.table.round
    used_in, used = match.progress.uses.get(key, (0, 0))
    used = used if used_in == this_round else 0
    if used < RATION or match.people() == [seat]:
        yield Available(available.control, _Rationed(available.handler, key, (this_round, used + 1)), available.since)
    else:
        yield available.unless(reason)
        yield FollowsMoves()


def why_not_playing(match: Match, seat: int | None) -> Text | None:
    if seat is None or seat == NO_SEAT:
        return ONLY_WATCHING
    status = match.game.status
    if status != "playing":
        return NOT_STARTED if status == "waiting" else OVER
    return OUT if match.game.table.players[seat].out else None
