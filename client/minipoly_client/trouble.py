"""What can go wrong on the client's side of the line, each said in one plain sentence."""

from minipoly_shared.errors import Refusal
from minipoly_shared.text import printable


class Trouble(Exception):
    """Something failed that the user can understand and mend. `str()` gives the sentence."""

    def __init__(self, sentence: str) -> None:
        super().__init__(printable(sentence))


class Unreachable(Trouble):
    """The server did not answer, so a request may or may not have taken effect."""


class NeedsAddress(Trouble):
    """A bare code was given, and there is no server to look it up at."""


class PortInUse(Trouble):
    """Another program listens on the port that a game was to be hosted on."""


MISHAPS = (Trouble, Refusal)
"""Everything that is shown to the user as a sentence. Any other exception is a bug."""
