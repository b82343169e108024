"""Requests to be let in, to a seat of a game or as a member of a club.

Several can stand for one seat, and one address can make only a few of them, so a stranger cannot crowd out a friend.
"""

import secrets
from dataclasses import dataclass
from typing import TypeAlias

from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import msg

REQUEST_SECONDS = 300
MOST_FOR_A_SEAT, MOST_FROM_AN_ADDRESS = 8, 2


@dataclass(slots=True)
class SeatRequest:
    """One that was turned away is kept, so that its asker is told."""

    seat: int  # In a club, the member whom the asker claims to be.
    name: str
    token_hash: str
    origin: str  # The alias of the asker's address.
    expires: float
    since: int = 0  # Its update.
    turned_away: bool = False

    def stands(self, now: float) -> bool:
        return not self.turned_away and now < self.expires


Requests: TypeAlias = dict[str, SeatRequest]
"""By a code of four digits. The asker sees it too, which lets whoever answers tell a friend from a stranger."""


def code_of(requests: Requests, seat: int, token_hash: str) -> str | None:
    return next((code for code, each in requests.items() if (each.seat, each.token_hash) == (seat, token_hash)), None)


def add(requests: Requests, request: SeatRequest, now: float) -> str:
    """Returns its code. It replaces its token's other request, and those for its seat that have come to nothing."""
    rivals = [each for each in requests.values() if each.seat == request.seat and each.stands(now)]
    if len(rivals) >= MOST_FOR_A_SEAT or sum(each.origin == request.origin for each in rivals) >= MOST_FROM_AN_ADDRESS:
        raise Refusal(
            ErrorCode.NOT_NOW, msg("Too many requests are waiting for an answer. Try again in a few minutes.")
        )
    for code, each in [*requests.items()]:
        if each.token_hash == request.token_hash or (each.seat == request.seat and not each.stands(now)):
            del requests[code]
    while (code := f"{secrets.randbelow(10_000):04}") in requests:
        pass
    requests[code] = request
    return code
