"""The size and shape of what clients send, checked before anything is built from it."""

import asyncio
import codecs
import re

from pydantic_core import from_json
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from minipoly_server.api.errors import reply
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import msg
from minipoly_shared.wire import MAX_MESSAGE_BYTES

MAX_NESTING = 16
BODY_SECONDS = 10

_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)


def check_size(size: int) -> None:
    if size > MAX_MESSAGE_BYTES:
        raise Refusal(
            ErrorCode.TOO_LARGE,
            msg("That is too large to send: the limit is {most} kB.", most=MAX_MESSAGE_BYTES // 1024),
        )


def check_nesting(document: bytes) -> None:
    if document.count(b"[") + document.count(b"{") <= MAX_NESTING:
        return
    depth = 0
    for token in _STRING_OR_BRACKET.findall(document):
        depth += (token in (b"[", b"{")) - (token in (b"]", b"}"))
        if depth > MAX_NESTING:
            raise Refusal(ErrorCode.INVALID_REQUEST, msg("JSON may be nested at most {most} deep.", most=MAX_NESTING))


class JsonBodies:
    """Middleware that lets only a small, valid JSON body reach a route, whatever its Content-Type says."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            return await self._app(scope, receive, send)
        try:
            body = (await _read(Request(scope, receive))).removeprefix(codecs.BOM_UTF8)
            _check_json(body)
        except ClientDisconnect:
            return None
        except Refusal as refusal:
            return await reply(refusal)(scope, receive, send)

        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        headers = Headers(scope=scope).mutablecopy()
        headers["content-type"] = "application/json"
        return await self._app({**scope, "headers": headers.raw}, receive_again, send)


async def _read(request: Request) -> bytes:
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
    return body


def _check_json(body: bytes) -> None:
    """Stricter than the parser that FastAPI uses, which lets NaN and half a surrogate pair through."""
    check_nesting(body)
    try:
        if body:
            from_json(body, allow_inf_nan=False)
    except ValueError as error:
        reason = msg("The body is not JSON in UTF-8: {cause}.", cause=str(error))
        raise Refusal(ErrorCode.INVALID_REQUEST, reason) from None
