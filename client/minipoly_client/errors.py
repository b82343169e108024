"""Failures on the client's side, each of which is shown to the user as a sentence."""

from minipoly_client.text import displayable


class ClientError(Exception):
    """Something failed that the user can fix. `str()` gives the sentence, and `field` is as in a Refusal."""

    def __init__(self, sentence: str, field: str | None = None) -> None:
        super().__init__(displayable(sentence))
        self.field = field


class Unreachable(ClientError):
    """The server did not answer, so a request may or may not have taken effect."""


class NeedsAddress(ClientError):
    """A bare code was given, and there is no server to look it up at."""


class PortInUse(ClientError):
    """Another program listens on the port that a game was to be hosted on."""
