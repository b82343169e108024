"""Text on its way to a terminal, from the catalogue or the server.

`net.reading` cleans what comes in, and the catalogue then isolates the names in it.
"""

import re
import time
from itertools import zip_longest
from typing import Any

from minipoly_shared import i18n as shared
from minipoly_shared.i18n import I18n, Text, joined, listed, msg, plural
from minipoly_shared.languages import ENGLISH
from minipoly_shared.rendering import isolated, number, on_the_board, reader, say, spans, tr, tr_plural

__all__ = ["isolated", "joined", "listed", "msg", "number", "on_the_board", "plural", "say", "spans", "tr", "tr_plural"]

_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_NOT_MARKS = re.compile(f"[^{_ISOLATE}{_END_ISOLATE}]+")


def displayable(text: str) -> str:
    """Like `printable`, but keeps the marks that isolate a name, and closes any that a cut has left open."""
    if text.isprintable():
        return text
    from minipoly_shared.text import printable  # It brings pydantic, which the first screen does without.

    clean = _NOT_MARKS.sub(lambda run: printable(run[0]), text)
    return clean + _END_ISOLATE * (clean.count(_ISOLATE) - clean.count(_END_ISOLATE))


def render(english: str | None, i18n: I18n = None, *, brief: bool = False) -> str:
    """One of the server's texts, from its `_i18n` twin if it has one."""
    return say(Text(english or "", i18n), brief=brief)


def label_of(thing: Any) -> str:
    """Of an option, a control, a field or an item. Importing their types would slow the first screen."""
    return render(thing.label, thing.label_i18n)


def render_all(lines: list[str], i18n: list[I18n]) -> list[str]:
    return [say(text) for text in texts(lines, i18n)]


def texts(lines: list[str], i18n: list[I18n]) -> list[Text]:
    """Pairs a list of the server's lines with its twin, which may be empty."""
    return [Text(line, twin) for line, twin in zip_longest(lines, i18n[: len(lines)])]


def labelled(name: str, value: str) -> str:
    return tr("{name}: {value}", name=name, value=value)


def use_board(board: Any) -> None:
    """From now on, amounts and squares are written as this Board has them. A terminal shows one at a time."""
    reader.currency = board.money_unit()
    reader.translates_squares = board.translatable


def money(cash: int) -> Text:
    return shared.money(cash, reader.currency)


def amount(cash: int, *, brief: bool = False) -> str:
    return say(money(cash), brief=brief)


def date(when: float, *, with_time: bool = False) -> str:
    """In local time. With the time of day, it has no year."""
    if reader.language is ENGLISH:  # It needs no Babel, which would slow the first screen.
        return time.strftime("%d %b %H:%M" if with_time else "%d %b %Y", time.localtime(when))
    from babel.dates import LOCALTZ, format_skeleton

    skeletons = ("MMMd", "Hm") if with_time else ("yMMMd",)
    return " ".join(format_skeleton(each, when, LOCALTZ, locale=reader.language.code) for each in skeletons)
