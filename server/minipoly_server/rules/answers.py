"""Checks a choice against the menu, which is the only source of legal moves, and values against their fields."""

from collections.abc import Sequence
from typing import Any

from minipoly_shared.errors import ErrorCode, Refusal, invalid_field
from minipoly_shared.i18n import Text, joined, msg
from minipoly_shared.menu import Args, Choice, ChoicesField, Field, IntegerField, Menu


def checked_choice(menu: Menu, choice: Choice) -> Args:
    """Returns a value for every field of the chosen option, or raises a Refusal."""
    option = menu.option(choice.option)
    if option is None:
        offered = joined((each.id for each in menu.options), "commas")
        reason = msg("The menu offers {offered}, but not {given}.", offered=offered, given=repr(choice.option))
        raise Refusal(ErrorCode.UNKNOWN_OPTION, reason)
    return checked_args(option.fields, choice.args or {})


def checked_args(fields: Sequence[Field], given: Args) -> Args:
    """Returns a value for every field, its default if none was given, or raises a Refusal."""
    args: dict[str, Any] = {}
    for field in fields:
        if isinstance(field, IntegerField):
            args[field.name] = _integer(field, given.get(field.name, field.default))
        elif isinstance(field, ChoicesField):
            args[field.name] = _subset(field, given.get(field.name, field.default))
    for name in given:
        if name not in args:
            raise _wrong(name, msg("There is no such field."))
    return args


def _integer(field: IntegerField, value: object) -> int:
    if type(value) is not int or not field.min <= value <= field.max:
        cause = msg("This must be a whole number from {least} to {most}.", least=field.min, most=field.max)
        raise _wrong(field.name, cause)
    return value


def _subset(field: ChoicesField, value: object) -> list[str]:
    offered = [item.id for item in field.choices]
    if not isinstance(value, list) or any(each not in offered for each in value):
        raise _wrong(field.name, msg("This must be a list of ids from {offered}.", offered=repr(offered)))
    if len(set(value)) < len(value):
        raise _wrong(field.name, msg("This must not name the same id twice."))
    return list(value)


def _wrong(name: str, cause: Text) -> Refusal:
    return invalid_field(f"args.{name}", cause)
