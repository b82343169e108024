"""Turns a Text into what a terminal shows. The browser's `page/i18n.js` does the same, to the same test vectors."""

import gettext
import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from minipoly_shared.i18n import SEPARATORS, I18n, Param, Text, money, msg, plural

catalogue = gettext.NullTranslations()  # English, in which every message is its own id.

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_RIGHT_TO_LEFT = {"R", "AL", "AN"}


class Span(NamedTuple):
    """A run of text to draw in one style. `ref` is the seat or the square's position that it names."""

    text: str
    kind: Literal["words", "literal", "money", "seat", "square"] = "words"
    ref: int | None = None


def spans(text: Text) -> list[Span]:
    """The text in pieces. If its data is missing, or is of a kind that this version does not know, its English."""
    try:
        return list(_spans(text.i18n))
    except (LookupError, RecursionError):
        return [Span(catalogue.gettext(text.english) if text.english else "")]


def say(text: Text) -> str:
    return "".join(span.text for span in spans(text))


def tr(message_id: str, /, **params: Param) -> str:
    """`msg`, as a string to show."""
    return say(msg(message_id, **params))


def tr_plural(one: str, many: str, /, *, count: int, **params: Param) -> str:
    """`plural`, as a string to show."""
    return say(plural(one, many, count=count, **params))


def isolated(name: str) -> str:
    """Keeps a right-to-left name from reordering the text around it. Other names get no invisible marks."""
    if any(unicodedata.bidirectional(character) in _RIGHT_TO_LEFT for character in name):
        return f"{_ISOLATE}{name}{_END_ISOLATE}"
    return name


def _spans(data: I18n) -> Iterator[Span]:
    match data:
        case str():
            yield Span(isolated(data), "literal")
        case int():
            yield Span(str(data))
        case {"money": int(amount)}:
            yield Span(money(amount).english, "money")
        case {"seat": int(seat), "name": str(name)}:
            yield Span(isolated(name), "seat", seat)
        case {"square": int(position), "name": str(name)}:
            yield Span(isolated(name), "square", position)
        case {"list": list(items), "style": "commas" | "sentences" | "paragraphs" as style}:
            yield from _separated(items, SEPARATORS[style])
        case {"id": str(one), "plural": str(many), "params": {"count": int(count)} as params}:
            yield from _filled(catalogue.ngettext(one, many, count), params)
        case {"id": str(message_id), "params": dict(params)}:
            yield from _filled(catalogue.gettext(message_id), params)
        case {"id": str(message_id)}:
            yield Span(catalogue.gettext(message_id))
        case _:
            raise LookupError(data)


def _separated(items: list[I18n], separator: str) -> Iterator[Span]:
    for index, item in enumerate(items):
        if index:
            yield Span(separator)
        yield from _spans(item)


def _filled(template: str, params: dict[str, I18n]) -> Iterator[Span]:
    """Not `str.format`, which would let a template from the network read attributes."""
    for index, part in enumerate(_PLACEHOLDER.split(template)):
        if index % 2:
            yield from _spans(params[part])
        elif part:
            yield Span(part)
