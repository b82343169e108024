"""Every failure of a REST request, as `{error: {code, message}}`."""

import logging
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from pydantic import TypeAdapter
from starlette.exceptions import HTTPException

from minipoly_server import metrics
from minipoly_server.costs.allowance import Allowance
from minipoly_server.costs.limits import Rate
from minipoly_server.rooms import refusals
from minipoly_server.storage.store import Unavailable
from minipoly_shared.errors import ErrorCode, ErrorReply, Refusal, invalid
from minipoly_shared.i18n import msg

# Each code's HTTP status, and what it means.
ERRORS: dict[str, tuple[int, str]] = {
    ErrorCode.BAD_TOKEN: (401, "the token is missing or wrong"),
    ErrorCode.NOT_YOUR_MENU: (403, "the menu is another seat's"),
    ErrorCode.NOT_A_PLAYER: (403, "a spectator sent an action"),
    ErrorCode.NEEDS_KEY: (403, "this server creates games and clubs only with its key, in `X-Minipoly-Key`"),
    ErrorCode.FORBIDDEN: (403, "the operator has blocked the address or turned chat off, or the club is closed"),
    ErrorCode.UNKNOWN_GAME: (404, "no game has that code"),
    ErrorCode.UNKNOWN_CLUB: (404, "no club has that code"),
    ErrorCode.NOT_FOUND: (404, "nothing is at that path"),
    ErrorCode.GAME_FULL: (409, "no seat is free"),
    ErrorCode.NAME_TAKEN: (409, "the name looks like another at the table or in the club"),
    ErrorCode.STALE_MENU: (409, "the id is not the standing menu's"),
    ErrorCode.NOT_NOW: (409, "the action comes at the wrong time"),
    ErrorCode.TOO_LARGE: (413, "the body or frame is over 64 KiB"),
    ErrorCode.INVALID_REQUEST: (422, "a value is missing, malformed or out of range"),
    ErrorCode.UNKNOWN_OPTION: (422, "the menu has no such option"),
    ErrorCode.RATE_LIMITED: (429, "a rate or a cap has been reached"),
    ErrorCode.UNAVAILABLE: (503, "the game cannot be served just now, and the outcome is unknown"),
}

_ERROR_REPLY = TypeAdapter(ErrorReply)

log = logging.getLogger(__name__)


def documented(*codes: ErrorCode) -> dict[int | str, dict[str, Any]]:
    """The OpenAPI responses of a route that may give these errors, and those that any request may get."""
    meanings: dict[int, list[str]] = {}
    for code in dict.fromkeys([*codes, ErrorCode.FORBIDDEN, ErrorCode.RATE_LIMITED]):
        status, meaning = ERRORS[code]
        meanings.setdefault(status, []).append(f"`{code}`: {meaning}.")
    # By reference: given the model, FastAPI would build its schema anew for each status of each route.
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/ErrorReply"}}}
    return {status: {"content": content, "description": " ".join(meanings[status])} for status in sorted(meanings)}


def reply(refusal: Refusal, status: int | None = None, headers: dict[str, str] | None = None) -> JSONResponse:
    metrics.REFUSALS.labels(refusal.code).inc()
    if refusal.code == ErrorCode.BAD_TOKEN:
        headers = {"WWW-Authenticate": "Bearer"}
    body = _ERROR_REPLY.dump_python(ErrorReply(refusal.problem()))
    return JSONResponse(body, status or ERRORS[refusal.code][0], headers)


def _located(problem: dict[str, Any], body: object) -> dict[str, Any]:
    """Leaves only the field's path. FastAPI puts "body" or "query" before it, and pydantic an action's type."""
    source, *path = problem["loc"]
    if len(path) > 1 and isinstance(body, dict) and path[0] == body.get("type"):
        del path[0]
    return {**problem, "loc": path if path or problem["type"].startswith("union_tag") else [source]}


def add_error_handlers(app: FastAPI) -> None:
    outage_lines = Allowance(Rate(1, 60))

    @app.exception_handler(Refusal)
    async def refused(_: Request, refusal: Refusal) -> JSONResponse:
        return reply(refusal)

    @app.exception_handler(Unavailable)
    async def unavailable(_: Request, error: Unavailable) -> JSONResponse:
        if not outage_lines.seconds_until_next():  # Log it once a minute: a proxy asks for /healthz every second.
            outage_lines.charge(1)
            log.warning("the database is unavailable: %s", error)
        return reply(refusals.unavailable())

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        return reply(invalid(_located(problem, error.body) for problem in error.errors()))

    @app.exception_handler(HTTPException)
    async def misdirected(request: Request, error: HTTPException) -> Response:
        if app.root_path and request.scope["path"] == app.root_path:
            return RedirectResponse(f"{app.root_path}/")
        if error.status_code == 404:
            return reply(Refusal(ErrorCode.NOT_FOUND, msg("Nothing is at that path; /docs lists the routes.")))
        refusal = Refusal(
            ErrorCode.INVALID_REQUEST, msg("{method}: {cause}", method=request.method, cause=error.detail)
        )
        return reply(refusal, error.status_code, dict(error.headers or {}))

    @app.exception_handler(Exception)
    async def failed(_: Request, error: Exception) -> JSONResponse:
        """The exception goes on to uvicorn, which logs it."""
        return reply(Refusal(ErrorCode.UNAVAILABLE, msg("The server met a fault; its log has the details.")))
