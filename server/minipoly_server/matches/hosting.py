"""The part of a hosted game's stored state that other games lack."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import Final

from minipoly_server.matches.seat_requests import Requests

NO_SEAT: Final = -1
"""Stands for the seat of a creator who has none, so that they can connect and act as a seated person does."""

ABSENCE_SECONDS = 120  # After this long without a socket or a request from the host, the role can be claimed.


def hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()


@dataclass(slots=True)
class KeptSeat:
    """A seat of a rematch, and whose it was in the game before."""

    name: str
    token_hashes: list[str]
    was_creator: bool = False
    was_host: bool = False
    muted: bool = False
    proven: bool = False  # It has been taken with one of those tokens, and not just under that name.
    member: int | None = None


@dataclass(slots=True, kw_only=True)
class Hosting:
    """The creator is whoever has the `host_token`. They begin as the host, and can always act as one."""

    token_hash: str
    creator: int = NO_SEAT
    host: int | None = NO_SEAT  # None while nobody has the role.
    host_seen: float
    spectator_chat: bool = False
    requests: Requests = field(default_factory=dict)
    kept: dict[int, KeptSeat] = field(default_factory=dict)
    declined: list[int] = field(default_factory=list)  # The seats that want no rematch.
    chat: list[int] = field(default_factory=list)  # The latest updates with chat, which a rematch carries along.
    keys: dict[str, int] = field(default_factory=dict)  # As an occupant's, for everyone who has no seat.

    def may_host(self, seat: int | None) -> bool:
        return seat is not None and seat in (self.host, self.creator)

    @property
    def claimable_at(self) -> float:
        return 0 if self.host is None else self.host_seen + ABSENCE_SECONDS

    @property
    def absent_creator(self) -> int | None:
        """The creator's seat while someone else has the role. A move or a control of theirs would take it back."""
        return None if self.creator in (NO_SEAT, self.host) else self.creator

    def release(self, seat: int) -> None:
        """Forgets whose a seat was, now that they have lost it. One that an impostor had taken is still kept."""
        if seat in self.kept and self.kept[seat].proven:
            del self.kept[seat]
        if seat == self.creator:
            self.creator = NO_SEAT

    def seat_creator(self, seat: int) -> None:
        """Moves the creator to that seat, and the role with them if they have it."""
        self.host = seat if self.host == self.creator else self.host
        self.creator = seat
