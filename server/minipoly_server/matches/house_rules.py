"""A game's settings as people see them: in a few sentences, and as the fields of a form."""

from collections.abc import Iterator, Mapping
from typing import Any

from minipoly_server.rules.menus import choices_field, integer_field, make_item
from minipoly_server.rules.registry import Rules
from minipoly_shared.i18n import Text, as_text, joined, msg, plural
from minipoly_shared.menu import Args, Field

_SWITCHES = "switches"


def summary(
    rules: Rules, settings: Mapping[str, Any], board_toml: str | None, turn_seconds: float, minutes: float | None
) -> Text:
    """How a game differs from the ruleset's usual one, and how it is timed."""
    usual = {name: each.default for name, each in rules.settings_type.model_fields.items()}
    sentences = differences(rules, usual, settings) or [msg("The usual rules.")]
    if board_toml != rules.board_toml:
        sentences.append(msg("A board of its own."))
    return joined([*sentences, *timing(turn_seconds, minutes)], "sentences")


def differences(rules: Rules, before: Mapping[str, Any], after: Mapping[str, Any]) -> list[Text]:
    return [
        msg("{setting}: {value}.", setting=Text(each.title or name), value=value)
        for name, each in rules.settings_type.model_fields.items()
        if name in after and (value := _shown(after[name])) != _shown(before[name])
    ]


def timing(turn_seconds: float, minutes: float | None) -> list[Text]:
    clock = msg("{time} for each choice.", time=duration(turn_seconds)) if turn_seconds else msg("No clock.")
    return [clock, msg("A time limit of {time}.", time=duration(minutes * 60))] if minutes else [clock]


def duration(seconds: float) -> Text:
    whole = max(1, round(seconds))
    if whole % 86400 == 0:
        return plural("{count} day", "{count} days", count=whole // 86400)
    if whole % 3600 == 0:
        return plural("{count} hour", "{count} hours", count=whole // 3600)
    if whole % 60 == 0 and whole > 60:
        return plural("{count} minute", "{count} minutes", count=whole // 60)
    return plural("{count} second", "{count} seconds", count=whole)


def _shown(value: object) -> Text:
    match value:
        case None:
            return msg("none")
        case bool():
            return msg("on") if value else msg("off")
        case [int(least), int(most)]:
            return msg("{least} to {most}", least=least, most=most)
    return as_text(value if isinstance(value, int) else str(value))


def fields(schema: Mapping[str, Any], settings: Mapping[str, Any]) -> list[Field]:
    """Every switch in one field, then a field for each number. `schema` is the settings' JSON Schema."""
    described = schema["properties"]
    switches = [make_item(name, Text(each["title"])) for name, each in described.items() if _is_switch(each)]
    on = [item.id for item in switches if settings[item.id]]
    numbers = [field for name, each in described.items() for field in _number_fields(name, each, settings[name])]
    return [choices_field(_SWITCHES, msg("Rules that are on"), switches, default=on), *numbers] if switches else numbers


def settings_from(schema: Mapping[str, Any], args: Args) -> dict[str, Any]:
    """Reads the values of those fields."""
    settings: dict[str, Any] = {}
    for name, each in schema["properties"].items():
        if _is_switch(each):
            settings[name] = name in args[_SWITCHES]
        elif "prefixItems" in each:
            settings[name] = [args[f"{name}_least"], args[f"{name}_most"]]
        else:
            settings[name] = (args[name] or None) if "anyOf" in each else args[name]
    return settings


def _is_switch(described: Mapping[str, Any]) -> bool:
    return described.get("type") == "boolean"


def _number_fields(name: str, described: Mapping[str, Any], value: Any) -> Iterator[Field]:
    def field(name: str, label: Text, bounds: Mapping[str, int], default: int) -> Field:
        return integer_field(name, label, default=default, least=bounds["minimum"], most=bounds["maximum"])

    title = Text(described["title"])
    match described:
        case {"prefixItems": [least, most]}:
            yield field(f"{name}_least", msg("{setting}, at least", setting=title), least, value[0])
            yield field(f"{name}_most", msg("{setting}, at most", setting=title), most, value[1])
        case {"anyOf": [bounds, _]}:
            yield field(name, msg("{setting} (0 for none)", setting=title), bounds, value or 0)
        case {"type": "integer"}:
            yield field(name, title, described, value)
