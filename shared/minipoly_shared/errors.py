"""Refusals: a stable code for programs, and a sentence for people."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any

from minipoly_shared.i18n import Text, as_text, joined, msg
from minipoly_shared.text import InvalidValue, printable
from minipoly_shared.wire import OMITTED_IF_EMPTY, I18nField

MAX_MESSAGE = 600  # A message may quote what was sent, which can be long.

# Plain words for pydantic's kinds of error, from each error's context.
_CAUSES: dict[str, Callable[[Mapping[str, Any]], Text]] = {
    "missing": lambda _: msg("This is required."),
    "extra_forbidden": lambda _: msg("There is no such field."),
    "model_attributes_type": lambda _: msg("This must be a JSON object."),
    "dict_type": lambda _: msg("This must be a JSON object."),
    "int_type": lambda _: msg("This must be a whole number."),
    "int_parsing": lambda _: msg("This must be a whole number."),
    "greater_than_equal": lambda context: msg("This must be at least {least}.", least=int(context["ge"])),
    "less_than_equal": lambda context: msg("This must be at most {most}.", most=int(context["le"])),
    "list_type": lambda _: msg("This must be a list."),
    "too_short": lambda _: msg("This has too few entries."),
    "too_long": lambda context: msg("This can have up to {most} entries.", most=context["max_length"]),
    "literal_error": lambda context: msg("This must be {allowed}.", allowed=context["expected"]),
    "union_tag_not_found": lambda _: msg("This is required."),
    "union_tag_invalid": lambda context: msg(
        "This must be one of {allowed}, not {given}.", allowed=context["expected_tags"], given=repr(context["tag"])
    ),
}


class ErrorCode(StrEnum):
    INVALID_REQUEST = "invalid_request"
    UNKNOWN_OPTION = "unknown_option"
    BAD_TOKEN = "bad_token"
    NOT_YOUR_MENU = "not_your_menu"
    NOT_A_PLAYER = "not_a_player"
    NEEDS_KEY = "needs_key"
    FORBIDDEN = "forbidden"
    UNKNOWN_GAME = "unknown_game"
    UNKNOWN_CLUB = "unknown_club"
    NOT_FOUND = "not_found"
    GAME_FULL = "game_full"
    NAME_TAKEN = "name_taken"
    STALE_MENU = "stale_menu"
    NOT_NOW = "not_now"
    TOO_LARGE = "too_large"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"


@dataclass(slots=True, kw_only=True)
class Problem:
    """A refusal on the wire. `field` is the path of the value at fault, such as `settings.salary`.

    `message` is for a program's author, and names any such field. `message_i18n` is for a player, beside the field.
    """

    code: str
    message: str
    message_i18n: I18nField = None
    field: Annotated[str | None, OMITTED_IF_EMPTY] = None


@dataclass(slots=True)
class ErrorReply:
    """The body of every REST reply that is not a success."""

    error: Problem


class Refusal(Exception):
    """The server said no. Nothing has changed, except that after `unavailable` the outcome is unknown.

    `message` is the reason in English, and `text` is the same for `rendering.say`.
    """

    def __init__(self, code: str, message: Text | str, field: str | None = None) -> None:
        text = Text(message) if isinstance(message, str) else message
        shortened = text.english if len(text.english) <= MAX_MESSAGE else f"{text.english[:MAX_MESSAGE]}..."
        self.code = code
        self.field = field and printable(field[:MAX_MESSAGE])
        self.message = printable(shortened)
        # If the English had to be cut or cleaned, drop the data, which holds the same parameters.
        self.text = text if self.message == text.english else Text(self.message)
        super().__init__(code, self.message)

    def __str__(self) -> str:
        return self.message

    @classmethod
    def received(cls, problem: Problem) -> "Refusal":
        return cls(problem.code, Text(problem.message, problem.message_i18n), problem.field)

    def problem(self) -> Problem:
        return Problem(code=self.code, message=self.message, message_i18n=self.text.i18n, field=self.field)


def invalid_field(field: str, cause: Text) -> Refusal:
    return Refusal(ErrorCode.INVALID_REQUEST, _with_field(field, cause), field)


def invalid(problems: Iterable[Mapping[str, Any]], within: str = "") -> Refusal:
    """Turns pydantic's `errors()` into a refusal. Its English names every wrong field, and its `field` is the first."""
    (field, cause), *others = [(_field_of(problem, within), cause_of(problem)) for problem in problems]
    english = joined((_with_field(*each) for each in [(field, cause), *others]), "sentences").english
    return Refusal(ErrorCode.INVALID_REQUEST, Text(english, as_text(cause).i18n), field or None)


def cause_of(problem: Mapping[str, Any]) -> Text:
    """One of pydantic's errors as a sentence, which does not say where the error is."""
    context = problem.get("ctx", {})
    if isinstance(error := context.get("error"), InvalidValue):
        return error.text
    explain = _CAUSES.get(problem["type"])
    return explain(context) if explain else msg("This is not valid: {cause}.", cause=problem["msg"])


def _field_of(problem: Mapping[str, Any], within: str) -> str:
    context = problem.get("ctx", {})
    error = context.get("error")
    blamed = error.field if isinstance(error, InvalidValue) else context.get("discriminator", "").strip("'")
    return ".".join(str(part) for part in (within, *problem["loc"], blamed) if part != "")


def _with_field(field: str, cause: Text) -> Text:
    return Text(f"{field}: {cause.english}", as_text(cause).i18n) if field else cause
