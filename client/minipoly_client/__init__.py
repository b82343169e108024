"""The terminal client, and the library for bot authors.

The names in `__all__` are the library. Every module of this package is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from minipoly_client.errors import ClientError

if TYPE_CHECKING:
    from minipoly_client.bots import play, play_async
    from minipoly_shared.board import Board, Square
    from minipoly_shared.bots import Bot, LiveBot, Settings, View
    from minipoly_shared.controls import Control
    from minipoly_shared.errors import Refusal
    from minipoly_shared.events import Event
    from minipoly_shared.menu import Choice, Menu
    from minipoly_shared.state import Offer, State

__all__ = [
    "Board",
    "Bot",
    "Choice",
    "ClientError",
    "Control",
    "Event",
    "LiveBot",
    "Menu",
    "Offer",
    "Refusal",
    "Settings",
    "Square",
    "State",
    "Trouble",
    "View",
    "play",
    "play_async",
]

Trouble = ClientError  # Its name in the first release.

_HOMES = (
    *(f"minipoly_shared.{name}" for name in ("bots", "board", "errors")),
    "minipoly_client.bots",
)


def __getattr__(name: str) -> object:
    """Imports the rest on first use, so that `minipoly` shows its main menu before any slow library has loaded."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return next(getattr(module, name) for module in map(import_module, _HOMES) if hasattr(module, name))
