"""Tells a key that was meant for the menu on screen from one that was typed ahead or is held down."""

import math
from dataclasses import dataclass

from minipoly_client.text import tr

READING_SECONDS = 0.4  # Nobody reads a new menu and answers it sooner.
REPEAT_SECONDS = 0.75  # Longer than a keyboard waits before its first repeat.
TOO_QUICK = tr("Too quick: pause, then pick")


@dataclass(slots=True)
class Guard:
    """Times are seconds on the clock of the key events.

    A terminal reports no key's release, so a held key looks like the same key pressed again and again.
    """

    _shown: float = -math.inf
    _key: str = ""
    _pressed: float = -math.inf

    def menu_shown(self, time: float) -> None:
        """Notes that there is, or is about to be, something new to read."""
        self._shown = max(self._shown, time)

    def press(self, key: str, time: float) -> bool:
        """Notes a key, which must be done for every key. Returns whether it was deliberate."""
        repeated = key == self._key and time - self._pressed < REPEAT_SECONDS
        self._key, self._pressed = key, time
        return not repeated and time - self._shown >= READING_SECONDS
