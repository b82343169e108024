"""Builds text for people: a message of the catalogue, with named and typed parameters.

As in gettext, a message's id is its English sentence. `make catalogue` collects the ids from all the code into
`locale/minipoly.pot`, so an id must be written out as a literal. `rendering` turns a Text into what a client shows.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

import msgspec

I18n: TypeAlias = Any
"""The JSON form of a Text, sent beside an English field as `FIELD_i18n`. docs/reference/messages.md describes it."""

ListStyle: TypeAlias = Literal["commas", "sentences", "paragraphs"]
SEPARATORS: dict[ListStyle, str] = {"commas": ", ", "sentences": " ", "paragraphs": "\n\n"}


class Text(msgspec.Struct, frozen=True):
    """Words in English, and the data from which a client can draw them. Without data, the English is the id."""

    english: str
    i18n: I18n = None

    def __hash__(self) -> int:
        return hash(self.english)


class Mentionable(Protocol):
    """Something that a sentence can name, such as a player or a square."""

    @property
    def mention(self) -> Text: ...


Param: TypeAlias = Text | Mentionable | int | str
"""An int is a plain number. A str is somebody's own text, which is never translated."""


def msg(message_id: str, /, **params: Param) -> Text:
    """A message, as in `msg("{player} pays {amount}.", player=player, amount=money(50))`."""
    if not params:
        return Text(message_id)
    english, data = {}, {}
    for name, param in params.items():
        text = as_text(param)
        english[name], data[name] = text.english, text.i18n
    return Text(message_id.format_map(english), {"id": message_id, "params": data})


cached_msg = lru_cache(maxsize=8192)(msg)
"""`msg`, for the few sentences that a game repeats on most moves. Its parameters must be Texts or numbers."""


def plural(one: str, many: str, /, *, count: int, **params: Param) -> Text:
    """A message whose form depends on `count`, as in `plural("{count} seat", "{count} seats", count=free)`."""
    text = msg(one if count == 1 else many, count=count, **params)
    return Text(text.english, {**text.i18n, "id": one, "plural": many})


def phrase(message_id: str, /) -> str:
    """Marks a message without parameters for the catalogue, where only a string can be sent, as in a title."""
    return message_id


class Currency(NamedTuple):
    symbol: str = "$"
    after: bool = False

    def written(self, figure: str) -> str:
        """As in $60, CHF 60 or 60 €."""
        if self.after:
            return f"{figure} {self.symbol}"
        return f"{self.symbol} {figure}" if self.symbol[1:] and self.symbol[-1].isalpha() else self.symbol + figure


DOLLARS = Currency()
LEAST_GROUPED = 10_000  # From here on, an amount's digits are written in threes.


@lru_cache(maxsize=4096)
def money(amount: int, currency: Currency = DOLLARS) -> Text:
    size = abs(amount)
    english = "-" * (amount < 0) + currency.written(f"{size:,}" if size >= LEAST_GROUPED else str(size))
    if currency == DOLLARS:
        return Text(english, {"money": amount})
    return Text(english, {"money": amount, "currency": currency.symbol, "currency_after": currency.after})


def seat_name(seat: int, name: str) -> Text:
    return Text(name, {"seat": seat, "name": name})


def square_name(position: int, name: str) -> Text:
    return Text(name, {"square": position, "name": name})


def listed(items: Iterable[Param]) -> Text:
    """Joins as in "A, B and C"."""
    texts = [*map(as_text, items)]
    if len(texts) < 2:
        return joined(texts, "commas")
    return msg("{first} and {last}", first=joined(texts[:-1], "commas"), last=texts[-1])


def joined(items: Iterable[Param], style: ListStyle) -> Text:
    texts = [*map(as_text, items)]
    if len(texts) == 1:
        return texts[0]
    english = SEPARATORS[style].join(text.english for text in texts)
    return Text(english, {"list": [text.i18n for text in texts], "style": style})


def split(lines: Iterable[Text]) -> tuple[list[str], list[I18n]]:
    """Lines as the wire has them: a list of their English, and a list of their data."""
    english, data = [], []
    for line in lines:
        english.append(line.english)
        data.append(as_text(line).i18n)
    return english, data


def as_text(param: Param) -> Text:
    """A Text that has data, as it must to be part of another."""
    if isinstance(param, Text):
        return param if param.i18n is not None else Text(param.english, {"id": param.english})
    if isinstance(param, (str, int)):
        return Text(str(param), param)
    return param.mention
