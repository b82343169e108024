"""Text on its way to a terminal, from the catalogue or the server.

`net.reading` cleans what comes in, and the catalogue then isolates the names in it.
"""

import re
from itertools import zip_longest
from typing import Any

from minipoly_shared.i18n import I18n, Text, joined, listed, money, msg, plural
from minipoly_shared.rendering import isolated, say, spans, tr, tr_plural

__all__ = ["isolated", "joined", "listed", "msg", "plural", "say", "spans", "tr", "tr_plural"]

_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_NOT_MARKS = re.compile(f"[^{_ISOLATE}{_END_ISOLATE}]+")


def displayable(text: str) -> str:
    """Like `printable`, but keeps the marks that isolate a name, and closes any that a cut has left open."""
    if text.isprintable():
        return text
    from minipoly_shared.text import printable  # It brings pydantic, which the first screen does without.

    clean = _NOT_MARKS.sub(lambda run: printable(run[0]), text)
    return clean + _END_ISOLATE * (clean.count(_ISOLATE) - clean.count(_END_ISOLATE))


def render(english: str | None, i18n: I18n = None) -> str:
    """One of the server's texts, from its `_i18n` twin if it has one."""
    return say(Text(english or "", i18n))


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


def amount(cash: int) -> str:
    return say(money(cash))
