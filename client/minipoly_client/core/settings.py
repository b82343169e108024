"""A ruleset's settings, read from its JSON Schema so that a form can be made for any game."""

import json
import unicodedata
from dataclasses import dataclass
from typing import Any

import regex

from minipoly_client.errors import ClientError
from minipoly_client.net.reading import UNREADABLE
from minipoly_client.text import render, tr
from minipoly_shared.games import Preset, Ruleset
from minipoly_shared.rendering import reader


@dataclass(slots=True)
class Setting:
    """`kind` is the schema's type, such as `integer`, `boolean` or `array`; `value` starts as the preset's."""

    name: str
    title: str
    description: str
    kind: str
    value: Any
    optional: bool = False
    minimum: int | None = None
    maximum: int | None = None

    @property
    def hint(self) -> str:
        """What may be typed."""
        hints = {"integer": tr("a whole number"), "boolean": tr("on or off"), "array": tr("numbers, with commas")}
        hint = hints.get(self.kind, tr("a JSON value"))
        if self.kind == "integer" and self.minimum is not None and self.maximum is not None:
            hint = tr("a whole number from {least} to {most}", least=self.minimum, most=self.maximum)
        return tr("{value}, or none", value=hint) if self.optional else hint

    def parse(self, typed: str) -> Any:
        """Reads what `shown` writes. The server has the last word on a value."""
        text = typed.strip().lower()
        if self.optional and text in ("", "none", "null", shown(None)):
            return None
        try:
            match self.kind:
                case "boolean":
                    return switch(text)
                case "integer":
                    return whole_number(text, self.minimum, self.maximum)
                case "array":
                    return [whole_number(part) for part in regex.split(r"[\s,]+", text.strip("[] "))]
            return json.loads(typed)
        except (*UNREADABLE, KeyError):
            problem = tr("{setting} must be {value}.", setting=self.title, value=self.hint)
            raise ClientError(problem, f"settings.{self.name}") from None


def switch(typed: str) -> bool:
    """Reads on or off, in English or the reader's language. Raises KeyError for anything else."""
    on, off = ("on", "true", "yes", tr("on"), tr("yes")), ("off", "false", "no", tr("off"), tr("No"))
    return {_plain(word): word in on for word in (*on, *off)}[_plain(typed)]


def is_yes(typed: str) -> bool:
    """The word or its first letter, in English or the reader's language."""
    return any(_plain(typed) in (word, word[0]) for word in ("yes", _plain(tr("yes"))))


def _plain(word: str) -> str:
    """Without capitals or accents, which people leave out as they type."""
    return regex.sub(r"\p{Mark}", "", unicodedata.normalize("NFD", word.casefold()))


def whole_number(typed: str, minimum: int | None = None, maximum: int | None = None) -> int:
    """Reads a number or an amount, as any language writes it. Raises ValueError if it is neither, or out of range."""
    symbol = regex.escape(reader.currency.symbol)
    figure = regex.sub(rf"(?i)^{symbol}|{symbol}$|\p{{Currency_Symbol}}", "", typed.strip())
    number = int(regex.sub(r"(?<=\d)[,.'\s](?=\d{3}\b)", "", figure))
    if (minimum is not None and number < minimum) or (maximum is not None and number > maximum):
        raise ValueError(typed)
    return number


def number_in(typed: str, least: int, most: int) -> int:
    try:
        return whole_number(typed, least, most)
    except ValueError:
        if least == most:
            raise ClientError(tr("Please type {number}.", number=least)) from None
        raise ClientError(tr("Please type a number from {least} to {most}.", least=least, most=most)) from None


def shown(value: object) -> str:
    match value:
        case None:
            return tr("none")
        case bool():
            return tr("on") if value else tr("off")
        case list():
            return ", ".join(map(shown, value))
    return json.dumps(value)


def settings_of(ruleset: Ruleset, preset: Preset | None = None) -> list[Setting]:
    values = preset.settings if preset else {}
    settings = []
    for name, schema in ruleset.settings.get("properties", {}).items():
        forms = schema.get("anyOf", [schema])
        form = next((each for each in forms if each.get("type") != "null"), schema)
        settings.append(
            Setting(
                name=name,
                title=render(schema.get("title", name)),
                description=render(schema.get("description")),
                kind=form.get("type", ""),
                value=values.get(name, schema.get("default")),
                optional=any(each.get("type") == "null" for each in forms),
                minimum=form.get("minimum"),
                maximum=form.get("maximum"),
            )
        )
    return settings
