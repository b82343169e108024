"""The routes about the games on offer, and their boards."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Self

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, model_validator

from minipoly_server import boards
from minipoly_server.api.errors import documented
from minipoly_server.api.routes import PREFIX, operation_id
from minipoly_server.api.services import services_of
from minipoly_server.costs.account import current_account
from minipoly_server.rooms.room import FEATURES
from minipoly_server.rules.registry import RULESETS, describe
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.games import OfferedBoard, Ruleset, Rulesets
from minipoly_shared.i18n import msg
from minipoly_shared.text import InvalidValue

router = APIRouter(prefix=PREFIX, generate_unique_id_function=operation_id, tags=["rulesets"])

RulesetId = Annotated[str, Path(alias="id")]


class BoardToCheck(BaseModel):
    model_config = ConfigDict(extra="forbid")

    file: Base64Bytes | None = Field(default=None, description="A board file's bytes, in Base64")
    document: str | None = Field(default=None, description="Its keys and values instead, as JSON")

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if (self.file is None) == (self.document is None):
            raise InvalidValue(msg("Send either `file` or `document`."))
        return self


@cache
def _described() -> list[Ruleset]:
    return [describe(rules) for rules in RULESETS.values()]


def _usual_board(ruleset: str) -> str:
    rules = RULESETS.get(ruleset)
    if rules is None or rules.board_toml is None:
        raise Refusal(ErrorCode.NOT_FOUND, msg("There is no ruleset {id} that takes a board.", id=repr(ruleset)))
    return rules.board_toml


@router.get("/rulesets")
async def list_rulesets(request: Request) -> Rulesets:
    """The games that this server runs, with their rules, settings and presets."""
    offered = [OfferedBoard(name, board.title) for name, board in services_of(request).boards.items()]
    return Rulesets([replace(each, boards=offered) if each.takes_board else each for each in _described()], FEATURES)


@router.get(
    "/rulesets/{id}/board",
    response_class=Response,
    responses={200: {"content": {"text/plain": {}}}} | documented(ErrorCode.NOT_FOUND, ErrorCode.INVALID_REQUEST),
)
async def get_board(
    request: Request,
    ruleset: RulesetId,
    name: Annotated[str, Query(description="One of the ruleset's `boards`. The usual one unless given")] = "",
) -> Response:
    """A board as a TOML file, to edit and send as `board_toml`."""
    usual, offered = _usual_board(ruleset), services_of(request).boards
    if name and name not in offered:
        raise Refusal(ErrorCode.NOT_FOUND, msg("This server has no board called {name}.", name=repr(name)))
    return PlainTextResponse(offered[name].toml if name else usual)


@router.post(
    "/rulesets/{id}/board",
    responses=documented(ErrorCode.NOT_FOUND, ErrorCode.INVALID_REQUEST, ErrorCode.TOO_LARGE, ErrorCode.RATE_LIMITED),
)
async def check_board(ruleset: RulesetId, body: BoardToCheck) -> boards.CheckedBoard:
    """Reads, checks and draws a board without making a game. It stores nothing."""
    _usual_board(ruleset)
    if body.file is not None:
        return await current_account().in_thread(boards.check_file, body.file)
    return await current_account().in_thread(boards.check_document, body.document)
