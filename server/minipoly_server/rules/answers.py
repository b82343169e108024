"""Checks a choice against the menu, which is the only source of legal moves."""

from typing import Any

from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.menu import Args, Choice, ChoicesField, IntegerField, Menu


def checked_args(menu: Menu, choice: Choice) -> Args:
    """Returns a value for every field of the chosen option, or raises a Refusal."""
    option = menu.option(choice.option)
    if option is None:
        offered = ", ".join(each.id for each in menu.options)
        raise Refusal(ErrorCode.UNKNOWN_OPTION, f"The menu offers {offered}, but not {choice.option!r}.")
    given = choice.args or {}
    args: dict[str, Any] = {}
    for field in option.fields:
        if isinstance(field, IntegerField):
            args[field.name] = _integer(field, given.get(field.name, field.default))
        elif isinstance(field, ChoicesField):
            args[field.name] = _subset(field, given.get(field.name, field.default))
    for name in given:
        if name not in args:
            raise _wrong(name, f"the option {option.id} has no such field")
    return args


def _integer(field: IntegerField, value: object) -> int:
    if type(value) is not int or not field.min <= value <= field.max:
        raise _wrong(field.name, f"must be a whole number from {field.min} to {field.max}")
    return value


def _subset(field: ChoicesField, value: object) -> list[str]:
    offered = [item.id for item in field.choices]
    if not isinstance(value, list) or any(each not in offered for each in value):
        raise _wrong(field.name, f"must be a list of ids from {offered}")
    if len(set(value)) < len(value):
        raise _wrong(field.name, "must not name the same id twice")
    return list(value)


def _wrong(name: str, cause: str) -> Refusal:
    return Refusal(ErrorCode.INVALID_REQUEST, f"args.{name}: {cause}")
