"""The size and shape of what clients send, checked before anything is built from it."""

import asyncio
import codecs
import re

from pydantic_core import from_json
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import msg
from minipoly_shared.wire import MAX_MESSAGE_BYTES

MAX_NESTING = 16
MAX_PARTS = 1000  # An offer of every deed on the largest board has under 300.
BODY_SECONDS = 10

_TOKEN = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[][{},]', re.DOTALL)


def check_size(size: int) -> None:
    if size > MAX_MESSAGE_BYTES:
        raise Refusal(
            ErrorCode.TOO_LARGE,
            msg("That is too large to send: the limit is {most} kB.", most=MAX_MESSAGE_BYTES // 1024),
        )


def check_shape(document: bytes) -> None:
    """Bounds the work of validating it, and of wording an error for each of its values."""
    if document.count(b"[") + document.count(b"{") <= MAX_NESTING and document.count(b",") < MAX_PARTS // 4:
        return
    depth = 0
    for count, token in enumerate(_TOKEN.finditer(document)):
        depth += (token[0] in (b"[", b"{")) - (token[0] in (b"]", b"}"))
        if depth > MAX_NESTING:
            raise Refusal(ErrorCode.INVALID_REQUEST, msg("JSON may be nested at most {most} deep.", most=MAX_NESTING))
        if count > MAX_PARTS:
            reason = msg("JSON may have at most {most} strings, commas and brackets.", most=MAX_PARTS)
            raise Refusal(ErrorCode.INVALID_REQUEST, reason)


async def read_body(request: Request) -> bytes:
    check_size(int(request.headers.get("content-length", 0)))
    body = b""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                check_size(len(body))
    except TimeoutError:
        reason = msg("The body did not arrive within {seconds} s.", seconds=str(BODY_SECONDS))
        raise Refusal(ErrorCode.INVALID_REQUEST, reason) from None
    return body.removeprefix(codecs.BOM_UTF8)


async def with_json_body(app: ASGIApp, body: bytes, scope: Scope, receive: Receive, send: Send) -> None:
    """Calls the application with a body that has been read, if it is valid JSON, whatever its Content-Type says."""
    _check_json(body)
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    headers = Headers(scope=scope).mutablecopy()
    headers["content-type"] = "application/json"
    await app({**scope, "headers": headers.raw}, receive_again, send)


def _check_json(body: bytes) -> None:
    """Stricter than the parser that FastAPI uses, which lets NaN and half a surrogate pair through."""
    check_shape(body)
    try:
        if body:
            from_json(body, allow_inf_nan=False)
    except ValueError as error:
        reason = msg("The body is not JSON in UTF-8: {cause}.", cause=str(error))
        raise Refusal(ErrorCode.INVALID_REQUEST, reason) from None
