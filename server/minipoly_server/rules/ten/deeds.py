"""The deeds and the property values that the ownership integer stands for.

They are output only, and cached, because every update needs them and ownership seldom changes.
"""

from functools import lru_cache

from minipoly_server.rules.setup import Setup
from minipoly_server.rules.squares import make_deed
from minipoly_server.rules.ten import board, ownership
from minipoly_server.rules.ten.settings import TenSettings
from minipoly_shared.i18n import phrase
from minipoly_shared.state import Deed

LEVELS = ("", phrase("renovated"))


@lru_cache(maxsize=8192)
def property_value(owned: int, seat: int) -> int:
    return sum(map(board.price, ownership.held_by(owned, seat)))


@lru_cache(maxsize=4096)
def deeds(setup: Setup[TenSettings], owned: int) -> tuple[Deed, ...]:
    found = []
    for position in range(1, len(board.NAMES)):
        if (owner := ownership.owner(owned, position)) is not None:
            level = int(ownership.is_renovated(owned, position))
            rent = board.rent_label(setup.settings, position, renovated=bool(level))
            found.append(make_deed(position, owner, rent, level=level, level_label=LEVELS[level]))
    return tuple(found)
