"""Failures that are shown to the user as a sentence."""

from minipoly_client.text import displayable, say
from minipoly_shared.errors import ErrorCode, Refusal


class ClientError(Exception):
    """Something failed that the user can mend. `str()` gives the sentence, and `field` is as in a Refusal."""

    def __init__(self, sentence: str, field: str | None = None) -> None:
        super().__init__(displayable(sentence))
        self.field = field


class Unreachable(ClientError):
    """The server did not answer, so a request may or may not have taken effect."""


class NeedsAddress(ClientError):
    """A bare code was given, and there is no server to look it up at."""


class PortInUse(ClientError):
    """Another program listens on the port that a game was to be hosted on."""


USER_ERRORS = (ClientError, Refusal)
"""Any other exception is a bug."""


def explain(error: ClientError | Refusal) -> str:
    """The sentence for a player, without the field's path that a Refusal's `message` has for programs."""
    return say(error.text) if isinstance(error, Refusal) else str(error)


def is_refusal(error: Exception, *codes: ErrorCode) -> bool:
    return isinstance(error, Refusal) and error.code in codes
