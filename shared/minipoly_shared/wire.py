"""Conventions that all messages share."""

from pydantic import BaseModel, ConfigDict, Field

MAX_MESSAGE_BYTES = 64 * 1024

OMITTED_IF_EMPTY = Field(exclude_if=lambda value: not value)
"""Annotates a field that is left out of the JSON while it holds nothing."""


class Request(BaseModel):
    """Something that a client sends. No value is coerced: `"5"` and `true` are not numbers."""

    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False)
