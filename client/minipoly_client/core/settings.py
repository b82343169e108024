"""A ruleset's settings, read from its JSON Schema so that a form can be made for any game."""

import json
from dataclasses import dataclass
from typing import Any

import regex

from minipoly_client.errors import ClientError
from minipoly_client.net.reading import UNREADABLE
from minipoly_client.text import render, tr
from minipoly_shared.games import Preset, Ruleset

_SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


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
                    return {**_SWITCHES, shown(True): True, shown(False): False}[text]
                case "integer":
                    return whole_number(text, self.minimum, self.maximum)
                case "array":
                    return [whole_number(part) for part in regex.split(r"[\s,]+", text.strip("[] "))]
            return json.loads(typed)
        except (*UNREADABLE, KeyError):
            problem = tr("{setting} must be {value}.", setting=self.title, value=self.hint)
            raise ClientError(problem, f"settings.{self.name}") from None


def whole_number(typed: str, minimum: int | None = None, maximum: int | None = None) -> int:
    """Reads a number or an amount of money. Raises ValueError if it is neither, or is out of range."""
    number = int(regex.sub(r"\p{Currency_Symbol}|,(?=\d{3}\b)", "", typed))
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
