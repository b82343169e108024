"""Menus: the only way that a player acts on the board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeAlias

import pydantic

from minipoly_shared.wire import OMITTED_IF_EMPTY, OMITTED_IF_NONE, I18nField, I18nList

Args: TypeAlias = Mapping[str, Any]
"""Values for an option's fields, by name: a number for `integer`, a list of ids for `choices`."""


@dataclass(slots=True, kw_only=True)
class IntegerField:
    """Asks for a whole number from `min` to `max`. `position` is the square that it is about, if any."""

    type: Literal["integer"] = "integer"
    name: str
    label: str
    default: int
    min: int
    max: int
    label_i18n: I18nField = None
    position: int | None = None


@dataclass(slots=True)
class Item:
    """One of a field's choices. `position` is the square that it stands for, and `cost` is as for an option."""

    id: str
    label: str
    label_i18n: I18nField = None
    position: int | None = None
    cost: int | None = None


@dataclass(slots=True, kw_only=True)
class ChoicesField:
    """Asks for any subset of `choices`, as a list of their ids."""

    type: Literal["choices"] = "choices"
    name: str
    label: str
    default: list[str]
    choices: list[Item]
    label_i18n: I18nField = None


@dataclass(slots=True)
class UnknownField:
    """A field from a later version. A client hides an option that has one."""

    type: str


Field: TypeAlias = Annotated[IntegerField | ChoicesField | UnknownField, pydantic.Field(union_mode="left_to_right")]


@dataclass(slots=True)
class Option:
    """One thing to pick. Clients fold the options of a `group` into a submenu with that title.

    `position` is the square that it concerns. `cost` is what it takes from the player's cash: negative if it pays.
    `confirm` is a warning to show, and have confirmed, before sending it.
    """

    id: str
    label: str
    group: Annotated[str | None, OMITTED_IF_EMPTY] = None
    fields: Annotated[Sequence[Field], OMITTED_IF_EMPTY] = ()
    label_i18n: I18nField = None
    position: Annotated[int | None, OMITTED_IF_NONE] = None
    cost: Annotated[int | None, OMITTED_IF_NONE] = None
    confirm: Annotated[str | None, OMITTED_IF_EMPTY] = None
    confirm_i18n: I18nField = None


@dataclass(slots=True, kw_only=True)
class Menu:
    """The one question that the game is waiting on. `default` is its safe option, which needs no args.

    `kind` and `facts` say what it is about, for programs. `prompt` and `details` speak to its player, and `waiting`
    tells everyone else what is going on.
    """

    id: str = ""
    seat: int
    prompt: str
    details: list[str] = field(default_factory=list)
    default: str
    deadline: float | None = None
    options: list[Option]
    kind: Annotated[str, OMITTED_IF_EMPTY] = ""
    facts: dict[str, Any] = field(default_factory=dict)
    waiting: Annotated[str, OMITTED_IF_EMPTY] = ""
    prompt_i18n: I18nField = None
    details_i18n: I18nList = field(default_factory=list)
    waiting_i18n: I18nField = None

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
