"""Refusals: a stable code for programs, and a sentence for people."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from minipoly_shared.text import printable

MAX_MESSAGE = 600  # A message may quote what was sent, which can be long.

# For the kinds of problem that pydantic words for programmers.
_PLAINER = {
    "extra_forbidden": "there is no such field",
    "union_tag_not_found": "type: is required",
    "model_attributes_type": "must be a JSON object",
    "dict_type": "must be a JSON object",
}


class ErrorCode(StrEnum):
    INVALID_REQUEST = "invalid_request"
    UNKNOWN_OPTION = "unknown_option"
    BAD_TOKEN = "bad_token"
    NOT_YOUR_MENU = "not_your_menu"
    NOT_A_PLAYER = "not_a_player"
    UNKNOWN_GAME = "unknown_game"
    NOT_FOUND = "not_found"
    GAME_FULL = "game_full"
    NAME_TAKEN = "name_taken"
    STALE_MENU = "stale_menu"
    NOT_NOW = "not_now"
    TOO_LARGE = "too_large"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"


class Refusal(Exception):
    """The server said no. Nothing has changed, except that after `unavailable` the outcome is unknown."""

    def __init__(self, code: str, message: str) -> None:
        self.code = code
        self.message = printable(message if len(message) <= MAX_MESSAGE else f"{message[:MAX_MESSAGE]}...")
        super().__init__(code, self.message)

    def __str__(self) -> str:
        return self.message


def invalid(problems: Iterable[Mapping[str, Any]], within: str = "") -> Refusal:
    """Turns pydantic's `errors()` into a refusal that names each field and its cause."""
    sentences = []
    for problem in problems:
        field = ".".join(str(part) for part in (within, *problem["loc"]) if part != "")
        cause = _PLAINER.get(problem["type"], problem["msg"]).removeprefix("Value error, ")
        if problem["type"] == "union_tag_invalid":
            cause = "type: must be one of {expected_tags}, not {tag!r}".format_map(problem["ctx"])
        sentences.append(f"{field}: {cause}" if field else cause)
    return Refusal(ErrorCode.INVALID_REQUEST, "; ".join(sentences))


@dataclass(slots=True)
class Problem:
    code: str
    message: str


@dataclass(slots=True)
class ErrorReply:
    """The body of every REST reply that is not a success."""

    error: Problem
