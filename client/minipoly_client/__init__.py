"""The terminal client, and the library for bot authors.

The names in `__all__` are the library. Every module of this package is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from minipoly_client.trouble import Trouble
from minipoly_shared.errors import Refusal

if TYPE_CHECKING:
    from minipoly_client.bots import Bot, play, play_async
    from minipoly_shared.menu import Choice, Menu
    from minipoly_shared.state import State

__all__ = ["Bot", "Choice", "Menu", "Refusal", "State", "Trouble", "play", "play_async"]

# Imported on first use, so that `minipoly` does not load the network libraries to show its main menu.
_LAZY = {
    "Bot": "minipoly_client.bots",
    "play": "minipoly_client.bots",
    "play_async": "minipoly_client.bots",
    "Choice": "minipoly_shared.menu",
    "Menu": "minipoly_shared.menu",
    "State": "minipoly_shared.state",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
