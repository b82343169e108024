"""Menus: the only way that a player acts on the board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeAlias

import pydantic

from minipoly_shared.wire import OMITTED_IF_EMPTY

Args: TypeAlias = Mapping[str, Any]
"""Values for an option's fields, by name: a number for `integer`, a list of ids for `choices`."""


@dataclass(slots=True, kw_only=True)
class IntegerField:
    """Asks for a whole number from `min` to `max`."""

    type: Literal["integer"] = "integer"
    name: str
    label: str
    default: int
    min: int
    max: int


@dataclass(slots=True)
class Item:
    id: str
    label: str


@dataclass(slots=True, kw_only=True)
class ChoicesField:
    """Asks for any subset of `choices`, as a list of their ids."""

    type: Literal["choices"] = "choices"
    name: str
    label: str
    default: list[str]
    choices: list[Item]


@dataclass(slots=True)
class UnknownField:
    """A field from a later version. A client hides an option that has one."""

    type: str


Field: TypeAlias = Annotated[IntegerField | ChoicesField | UnknownField, pydantic.Field(union_mode="left_to_right")]


@dataclass(slots=True)
class Option:
    """One thing to pick. Clients fold the options of a `group` into a submenu with that title."""

    id: str
    label: str
    group: Annotated[str | None, OMITTED_IF_EMPTY] = None
    fields: Annotated[Sequence[Field], OMITTED_IF_EMPTY] = ()


@dataclass(slots=True, kw_only=True)
class Menu:
    """The one question that the game is waiting on. `default` is its safe option, which needs no args."""

    id: str = ""
    seat: int
    prompt: str
    details: list[str] = field(default_factory=list)
    default: str
    deadline: float | None = None
    options: list[Option]

    def option(self, option_id: str) -> Option | None:
        for option in self.options:
            if option.id == option_id:
                return option
        return None


@dataclass(slots=True)
class Choice:
    """An answer to a menu: an option's id, and values for its fields. A field left out takes its default."""

    option: str
    args: Args | None = None
