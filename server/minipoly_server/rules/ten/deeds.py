"""What the ownership integer comes to, for show and for worth. Every update asks, and the integer seldom changes."""

from functools import lru_cache

from minipoly_server.rules.deeds import shared_deed
from minipoly_server.rules.setup import Setup
from minipoly_server.rules.ten import board, ownership
from minipoly_server.rules.ten.settings import TenSettings
from minipoly_shared.state import Deed


@lru_cache(maxsize=8192)
def property_value(owned: int, seat: int) -> int:
    return sum(map(board.price, ownership.held_by(owned, seat)))


@lru_cache(maxsize=4096)
def deeds(setup: Setup[TenSettings], owned: int) -> tuple[Deed, ...]:
    found = []
    for position in range(1, len(board.NAMES)):
        if (owner := ownership.owner(owned, position)) is not None:
            renovated = ownership.is_renovated(owned, position)
            rent = board.rent_label(setup.settings, position, renovated)
            found.append(shared_deed(position, owner, int(renovated), "renovated" if renovated else "", False, rent))
    return tuple(found)
