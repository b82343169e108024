"""Turns JSON from a server or a file into the wire models.

Every string passes through `printable` here, once, so that no screen has to remember to.
"""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from minipoly_shared.text import printable

T = TypeVar("T")

UNREADABLE = (ValueError, RecursionError)
"""What parsing and `read` raise for data that is not JSON, or not the model."""


def read(model: type[T], data: object, *, paragraphs: str | None = None) -> T:
    """Builds the model from parsed JSON. Only the field named by `paragraphs`, and its twin, keep line breaks."""
    value: T = _adapter(model).validate_python(_safe(data, paragraphs))  # type: ignore[arg-type]
    return value


@cache
def _adapter(model: type) -> TypeAdapter[Any]:
    return TypeAdapter(model)


def _safe(data: object, paragraphs: str | None, *, keeps_lines: bool = False) -> object:
    if isinstance(data, str):
        return "\n".join(map(printable, data.splitlines())) if keeps_lines else printable(data)
    if isinstance(data, list):
        return [_safe(item, paragraphs, keeps_lines=keeps_lines) for item in data]
    if isinstance(data, dict):
        named = (paragraphs, f"{paragraphs}_i18n") if paragraphs else ()
        return {
            printable(name): _safe(item, paragraphs, keeps_lines=keeps_lines or name in named)
            for name, item in data.items()
        }
    return data
