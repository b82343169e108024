"""The deeds and the property values that the ownership integer stands for. They are output only."""

from functools import lru_cache

from minipoly_server.rules.setup import Setup
from minipoly_server.rules.squares import make_deed
from minipoly_server.rules.ten import board, ownership
from minipoly_server.rules.ten.settings import TenSettings
from minipoly_shared.i18n import Text, phrase
from minipoly_shared.state import Deed

LEVELS = ("", phrase("renovated"))


def deeds(setup: Setup[TenSettings], owned: int) -> list[Deed]:
    return [
        make_deed(position, owner, rent, level=level, level_label=LEVELS[level])
        for position, owner, level, rent in _holdings(setup, owned)
    ]


# These two are cached because every update needs them, and ownership seldom changes.


@lru_cache(maxsize=8192)
def property_value(owned: int, seat: int) -> int:
    return sum(map(board.price, ownership.held_by(owned, seat)))


@lru_cache(maxsize=4096)
def _holdings(setup: Setup[TenSettings], owned: int) -> tuple[tuple[int, int, int, Text], ...]:
    """The position, owner, level and rent of each property that has an owner."""
    found = []
    for position in range(1, len(board.NAMES)):
        if (owner := ownership.owner(owned, position)) is not None:
            renovated = ownership.is_renovated(owned, position)
            found.append((position, owner, int(renovated), board.rent_label(setup.settings, position, renovated)))
    return tuple(found)
