"""The routes of the review and the hint."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse

from minipoly_server.api.errors import documented
from minipoly_server.api.routes import ANY_GAME, PREFIX, Code, operation_id, seated_player
from minipoly_server.api.services import services_of
from minipoly_server.costs.account import current_account
from minipoly_server.rooms import hints
from minipoly_server.rooms.room import Room
from minipoly_shared.codes import normal_code
from minipoly_shared.errors import ErrorCode
from minipoly_shared.review import Hint, Review, Reviewing
from minipoly_shared.wire import fields_of

router = APIRouter(prefix=PREFIX, generate_unique_id_function=operation_id, tags=["review"])


@router.get(
    "/games/{code}/review",
    response_model=Review,
    responses={202: {"model": Reviewing, "description": "It is being worked out: ask again"}}
    | documented(*ANY_GAME, ErrorCode.NOT_NOW),
)
async def get_review(request: Request, code: Code) -> Response:
    """How a finished game was won. The first request starts the work."""
    with current_account().code_lookup():
        review = await services_of(request).reviews.get(normal_code(code))
    if isinstance(review, Reviewing):
        return JSONResponse(fields_of(review), status_code=202, headers={"Retry-After": "1"})
    return Response(review, media_type="application/json")


@router.get("/games/{code}/hint", responses=documented(*ANY_GAME, ErrorCode.BAD_TOKEN, ErrorCode.NOT_NOW))
async def get_hint(player: Annotated[tuple[Room, str], Depends(seated_player)]) -> Hint:
    """The expert's answer to the token's own menu, in an unrated game that has only ever had one person."""
    choice, text = await hints.ask_expert(*player)
    return Hint(option=choice.option, args=dict(choice.args or {}), text=text.english, text_i18n=text.i18n)
