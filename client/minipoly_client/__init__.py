"""The terminal client, and the library for bot authors.

The names in `__all__` are the library. Every module of this package is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from minipoly_client.errors import ClientError

if TYPE_CHECKING:
    from minipoly_client.bots import Bot, play, play_async
    from minipoly_shared.errors import Refusal
    from minipoly_shared.menu import Choice, Menu
    from minipoly_shared.state import State

__all__ = ["Bot", "Choice", "ClientError", "Menu", "Refusal", "State", "Trouble", "play", "play_async"]

Trouble = ClientError  # Its name in the first release.


def __getattr__(name: str) -> object:
    """Imports the rest on first use, so that `minipoly` shows its main menu before any slow library has loaded."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("minipoly_client.bots"), name)
