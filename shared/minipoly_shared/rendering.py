"""Turns a Text into what a terminal shows. The browser's `page/i18n.js` does the same, to the same test vectors."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from minipoly_shared.i18n import DOLLARS, LEAST_GROUPED, SEPARATORS, Currency, I18n, Param, Text, msg, plural
from minipoly_shared.languages import ENGLISH, Language


@dataclass(slots=True)
class Reader:
    """The language of whoever reads this program's output, and what the board before them says of its words."""

    language: Language = ENGLISH
    currency: Currency = DOLLARS
    translates_squares: bool = False


reader = Reader()

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_RIGHT_TO_LEFT = {"R", "AL", "AN"}


class Span(NamedTuple):
    """A run of text to draw in one style. `ref` is the seat or the square's position that it names."""

    text: str
    kind: Literal["words", "literal", "money", "seat", "square"] = "words"
    ref: int | None = None


def spans(text: Text, *, brief: bool = False) -> list[Span]:
    """The text in pieces. If its data is missing, or is of a kind that this version does not know, its English.

    A `brief` one is for a tile, and writes four million as 4M.
    """
    try:
        return list(_without_second_stops(_spans(text.i18n, brief)))
    except (LookupError, RecursionError):
        return [Span(_translated(text.english))]


def say(text: Text, *, brief: bool = False) -> str:
    return "".join(span.text for span in spans(text, brief=brief))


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


def on_the_board(name: str) -> str:
    """The name of a square or a group. A host's own is never translated."""
    return _translated(name) if reader.translates_squares else name


def number(value: float, decimals: int = 0) -> str:
    written = f"{value:{',' * (abs(value) >= LEAST_GROUPED)}.{decimals}f}"
    return written.translate({ord(","): reader.language.group, ord("."): reader.language.decimal})


def _brief_number(value: int) -> str:
    """At most three digits, rounded down, and a letter."""
    if value < LEAST_GROUPED:
        return str(value)
    thousands = min((len(str(value)) - 1) // 3, 3)
    whole, rest = divmod(value, 1000**thousands)
    tenths = rest * 10 // 1000**thousands if whole < 100 else 0
    figure = f"{whole}{reader.language.decimal}{tenths}" if tenths else str(whole)
    wordings = msg("{number}K", number=figure), msg("{number}M", number=figure), msg("{number}B", number=figure)
    return say(wordings[thousands - 1])


def _money(amount: int, currency: Currency, brief: bool) -> str:
    """A board says where its own currency stands. The language does for dollars."""
    figure = (_brief_number if brief else number)(abs(amount))
    own = currency != DOLLARS
    written = currency.written(figure) if own else tr("{currency}{figure}", currency=currency.symbol, figure=figure)
    return "-" * (amount < 0) + (written.replace(" ", "") if brief else written)


def _translated(message_id: str) -> str:
    return message_id and reader.language.catalogue.gettext(message_id)  # The empty id is a catalogue's header.


def _spans(data: I18n, brief: bool) -> Iterator[Span]:
    match data:
        case str():
            yield Span(isolated(data), "literal")
        case int():
            yield Span(_brief_number(data) if brief else number(data))
        case {"money": int(amount)}:
            currency = Currency(str(data.get("currency", DOLLARS.symbol)), bool(data.get("currency_after")))
            yield Span(isolated(_money(amount, currency, brief)), "money")
        case {"seat": int(seat), "name": str(name)}:
            yield Span(isolated(name), "seat", seat)
        case {"square": int(position), "name": str(name)}:
            yield Span(isolated(on_the_board(name)), "square", position)
        case {"list": list(items), "style": "commas" | "sentences" | "paragraphs" as style}:
            yield from _separated(items, SEPARATORS[style], brief)
        case {"id": str(one), "plural": str(many), "params": {"count": int(count)} as params}:
            yield from _filled(reader.language.catalogue.ngettext(one, many, count), params, brief)
        case {"id": str(message_id), "params": dict(params)}:
            yield from _filled(_translated(message_id), params, brief)
        case {"id": str(message_id)}:
            yield Span(_translated(message_id))
        case _:
            raise LookupError(data)


def _without_second_stops(runs: Iterator[Span]) -> Iterator[Span]:
    """The dot of a currency such as "kr." also ends a sentence."""
    has_stop = False
    for run in runs:
        if not (has_stop and run.kind == "words"):
            yield run
        elif rest := run.text.removeprefix("."):
            yield Span(rest)
        has_stop = run.kind == "money" and run.text.endswith(".")


def _separated(items: list[I18n], separator: str, brief: bool) -> Iterator[Span]:
    for index, item in enumerate(items):
        if index:
            yield Span(separator)
        yield from _spans(item, brief)


def _filled(template: str, params: dict[str, I18n], brief: bool) -> Iterator[Span]:
    """Not `str.format`, which would let a template from the network read attributes."""
    for index, part in enumerate(_PLACEHOLDER.split(template)):
        if index % 2:
            yield from _spans(params[part], brief)
        elif part:
            yield Span(part)
