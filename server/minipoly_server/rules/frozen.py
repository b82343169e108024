"""Frozen forms of the wire models that every move builds, derived from their one definition in `minipoly_shared`.

Being frozen, they can be cached and shared between games. Being msgspec Structs, they are built and serialised
several times faster than dataclasses. They have the models' fields and methods, so they are typed as the models.
Clients and bots get the models themselves, which are mutable.
"""

import dataclasses
from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar, cast, get_type_hints

import msgspec
from pydantic import TypeAdapter

from minipoly_shared.controls import Control, Controls, Unavailable
from minipoly_shared.menu import Item, Menu, Option
from minipoly_shared.messages import Update
from minipoly_shared.state import Deed, Player, State
from minipoly_shared.wire import is_omitted

T = TypeVar("T")


def _frozen(model: type[T]) -> type[T]:
    """msgspec leaves out a field that holds its default, so only the fields that the wire omits keep theirs."""
    hints = get_type_hints(model, include_extras=True)
    fields: list[Any] = [
        (field.name, Any, _default(field)) if is_omitted(hints[field.name]) else field.name
        for field in dataclasses.fields(cast(Any, model))
    ]
    methods = {name: each for name, each in vars(model).items() if isinstance(each, FunctionType) and name[0] != "_"}
    struct = msgspec.defstruct(model.__name__, fields, namespace=methods, kw_only=True, frozen=True, omit_defaults=True)
    return cast(type[T], struct)


def _default(field: dataclasses.Field[Any]) -> object:
    return field.default if field.default_factory is dataclasses.MISSING else field.default_factory()


FrozenItem, FrozenOption, FrozenMenu = _frozen(Item), _frozen(Option), _frozen(Menu)
FrozenPlayer, FrozenDeed, FrozenState = _frozen(Player), _frozen(Deed), _frozen(State)
FrozenUpdate = _frozen(Update)
FrozenControl, FrozenUnavailable, FrozenControls = _frozen(Control), _frozen(Unavailable), _frozen(Controls)

replace: Callable[..., Any] = msgspec.structs.replace
to_json = msgspec.json.Encoder().encode

_STATE = TypeAdapter(State)


def mutable_copy(state: State) -> State:
    """The state as a client would read it: the models themselves, sharing nothing with any game."""
    return _STATE.validate_json(to_json(state))
