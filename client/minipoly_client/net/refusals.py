"""Handles the server's refusals and the client's own errors alike."""

from minipoly_client.errors import ClientError
from minipoly_client.text import say
from minipoly_shared.errors import ErrorCode, Refusal

USER_ERRORS = (ClientError, Refusal)
"""Any other exception is a bug."""


def explain(error: ClientError | Refusal) -> str:
    """The sentence for a player, without the field's path that a Refusal's `message` has for programs."""
    return say(error.text) if isinstance(error, Refusal) else str(error)


def is_refusal(error: Exception, *codes: ErrorCode) -> bool:
    return isinstance(error, Refusal) and error.code in codes
