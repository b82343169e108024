"""A cache for large values, such as boards, which many games may have in common."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar
from weakref import WeakValueDictionary

KeyT = TypeVar("KeyT", str, bytes)
ValueT = TypeVar("ValueT")

KEPT_UNUSED = 8


def shared(make: Callable[[KeyT], ValueT]) -> Callable[[KeyT], ValueT]:
    """Keeps the latest few values, and any that is still in use. So other games can never push out a game's own."""
    in_use: WeakValueDictionary[KeyT, ValueT] = WeakValueDictionary()

    @lru_cache(maxsize=KEPT_UNUSED)
    def find(key: KeyT) -> ValueT:
        return in_use.get(key) or in_use.setdefault(key, make(key))

    return find
