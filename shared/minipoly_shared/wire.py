"""Conventions that all wire models share."""

import dataclasses
import operator
from functools import partial
from typing import Annotated, Any, TypeAlias, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

from minipoly_shared.i18n import I18n

MAX_MESSAGE_BYTES = 64 * 1024

OMITTED_IF_EMPTY = Field(exclude_if=operator.not_)
"""Annotates a field that is left out of the JSON while it is false or holds nothing."""

OMITTED_IF_NONE = Field(exclude_if=partial(operator.is_, None))
"""The same, for a number that may be 0."""

I18nField: TypeAlias = Annotated[I18n, OMITTED_IF_NONE]
"""The type of `FIELD_i18n`: the English field of that name, as a message of the catalogue."""

I18nList: TypeAlias = Annotated[list[I18n], OMITTED_IF_EMPTY]
"""The same for a list of English lines, with one entry for each."""


def is_omitted(annotation: object) -> bool:
    """Whether a field of this type is left out of the JSON while it holds its default."""
    return any(marker in (OMITTED_IF_EMPTY, OMITTED_IF_NONE) for marker in get_args(annotation))


def fields_of(model: Any) -> dict[str, Any]:
    """A dataclass's fields by name. Unlike `asdict`, it leaves their values as they are."""
    return {field.name: getattr(model, field.name) for field in dataclasses.fields(model)}


class Request(BaseModel):
    """Something that a client sends. No value is coerced: `"5"` and `true` are not numbers."""

    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False)


class Form(Request):
    """A request with optional fields, in which null means the same as leaving one out."""

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, sent: object) -> object:
        return {name: value for name, value in sent.items() if value is not None} if isinstance(sent, dict) else sent
