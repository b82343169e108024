"""Conventions that all messages share."""

from pydantic import BaseModel, ConfigDict, Field, model_validator

MAX_MESSAGE_BYTES = 64 * 1024

OMITTED_IF_EMPTY = Field(exclude_if=lambda value: not value)
"""Annotates a field that is left out of the JSON while it holds nothing."""


class Request(BaseModel):
    """Something that a client sends. No value is coerced: `"5"` and `true` are not numbers."""

    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False)


class Form(Request):
    """A request with optional fields, in which null means the same as leaving one out."""

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, sent: object) -> object:
        return {name: value for name, value in sent.items() if value is not None} if isinstance(sent, dict) else sent
