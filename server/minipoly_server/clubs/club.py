"""A club as it is stored: its members, its seasons, and what the organiser has decided."""

from typing import Any, Literal

import msgspec

from minipoly_server.matches.hosting import hashed
from minipoly_server.matches.seat_requests import Requests
from minipoly_shared.clubs import UsualGame
from minipoly_shared.errors import invalid_field
from minipoly_shared.i18n import msg

MOST_DEVICES = 8  # For a member, and for the organiser. The earliest then makes way.


class Member(msgspec.Struct):
    name: str
    token_hashes: list[str]


class Season(msgspec.Struct):
    """It has the results with numbers above `after`, up to the next season's."""

    began: float
    after: int


class Club(msgspec.Struct, kw_only=True):
    """`revision` rises whenever the results that are already in count differently."""

    format: Literal[1] = 1
    name: str
    organiser_hashes: list[str]
    seasons: list[Season]
    usual: UsualGame
    usual_request: dict[str, Any]  # Fields of a NewGame.
    members: dict[int, Member] = {}  # By id. One who is removed is forgotten, and their id is never used again.
    last_member: int = 0
    merged: dict[int, int] = {}  # Each former id, with the one that it counts as.
    struck: set[int] = set()
    revision: int = 0
    takes_newcomers: bool = True
    door_open_until: float = 0
    requests: Requests = {}

    def is_organiser(self, token: str | None) -> bool:
        return token is not None and hashed(token) in self.organiser_hashes

    def member_with(self, token: str | None) -> int | None:
        token_hash = token and hashed(token)
        return next((key for key, each in self.members.items() if token_hash in each.token_hashes), None)

    def ids_of(self, member: int | None) -> list[int]:
        """A member's id, and then those of any who were merged into them."""
        return [member, *(former for former, now in self.merged.items() if now == member)] if member else []

    def member(self, member: int, field: str = "member") -> Member:
        if member not in self.members:
            raise invalid_field(field, msg("The club has no such member."))
        return self.members[member]

    def season_of(self, result: int) -> int:
        """Seasons are numbered from 1."""
        return sum(season.after < result for season in self.seasons)


def with_device(token_hashes: list[str], *new: str) -> list[str]:
    return [*dict.fromkeys([*token_hashes, *new])][-MOST_DEVICES:]


read_club = msgspec.json.Decoder(Club).decode
write_club = msgspec.json.Encoder().encode
