"""A ruleset's settings, read from its JSON Schema so that a form can be made for any game."""

import json
import re
from dataclasses import dataclass
from typing import Any

from minipoly_client.reading import UNREADABLE
from minipoly_client.trouble import Trouble
from minipoly_shared.games import Preset, Ruleset

_SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


@dataclass(frozen=True, slots=True)
class Setting:
    """`kind` is the schema's type, such as `integer`, `boolean` or `array`; `value` is the preset's."""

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
        ranged = self.minimum is not None and self.maximum is not None
        number = f"a whole number from {self.minimum} to {self.maximum}" if ranged else "a whole number"
        hints = {"integer": number, "boolean": "on or off", "array": "numbers with commas between"}
        return hints.get(self.kind, "a JSON value") + (", or none" if self.optional else "")

    def parse(self, typed: str) -> Any:
        """Reads what `shown` writes. The server has the last word on a value."""
        text = typed.strip().lower()
        if self.optional and text in ("", "none", "null"):
            return None
        try:
            match self.kind:
                case "boolean":
                    return _SWITCHES[text]
                case "integer":
                    return whole_number(text, self.minimum, self.maximum)
                case "array":
                    return [whole_number(part) for part in re.split(r"[\s,]+", text.strip("[] "))]
            return json.loads(typed)
        except (*UNREADABLE, KeyError):
            raise Trouble(f"{self.title} must be {self.hint}.") from None


def whole_number(typed: str, minimum: int | None = None, maximum: int | None = None) -> int:
    """Reads a number or an amount of dollars. Raises ValueError if it is neither, or is out of range."""
    number = int(re.sub(r",(?=\d{3}\b)", "", typed.strip().removeprefix("$")))
    if (minimum is not None and number < minimum) or (maximum is not None and number > maximum):
        raise ValueError(typed)
    return number


def shown(value: object) -> str:
    match value:
        case None:
            return "none"
        case bool():
            return "on" if value else "off"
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
                title=schema.get("title", name),
                description=schema.get("description", ""),
                kind=form.get("type", ""),
                value=values.get(name, schema.get("default")),
                optional=any(each.get("type") == "null" for each in forms),
                minimum=form.get("minimum"),
                maximum=form.get("maximum"),
            )
        )
    return settings


def described(values: dict[str, Any], ruleset: Ruleset | None) -> list[str]:
    """A game's settings as `title: value`. Without its ruleset, as in a replay, their names stand in for titles."""
    titles = {setting.name: setting.title for setting in settings_of(ruleset)} if ruleset else {}
    return [f"{titles.get(name, name)}: {shown(value)}" for name, value in values.items()]
