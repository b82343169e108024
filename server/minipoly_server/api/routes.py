"""The REST routes."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Header, Path, Query, Request, Response
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BeforeValidator

from minipoly_server.api.encoding import compressed_json
from minipoly_server.api.errors import documented
from minipoly_server.api.links import game_url
from minipoly_server.api.services import services_of
from minipoly_server.clubs import games as club_games
from minipoly_server.costs.account import current_account
from minipoly_server.matches.stored import describe_stored
from minipoly_server.rooms import archive, log, refusals
from minipoly_server.rooms.room import Room
from minipoly_shared.actions import Action
from minipoly_shared.codes import new_token, normal_code
from minipoly_shared.controls import Controls
from minipoly_shared.errors import ErrorCode
from minipoly_shared.games import Accepted, Asked, Created, GamePage, Join, Joined, NewGame
from minipoly_shared.keys import KEY_HEADER
from minipoly_shared.messages import LogPage, RecordPage, Snapshot
from minipoly_shared.state import Status
from minipoly_shared.wire import fields_of

PREFIX = "/api/v1"
GAMES_PER_PAGE = 20

operation_id = attrgetter("name")  # In OpenAPI, a route is known by its function's name.
router = APIRouter(prefix=PREFIX, generate_unique_id_function=operation_id)

_ANY = (ErrorCode.INVALID_REQUEST, ErrorCode.RATE_LIMITED, ErrorCode.UNAVAILABLE)
ANY_GAME = (*_ANY, ErrorCode.UNKNOWN_GAME)

Code = Annotated[str, Path(description="The game's code; case, spaces and dashes don't matter")]
Bearer = Annotated[
    HTTPAuthorizationCredentials | None,
    Depends(HTTPBearer(auto_error=False, description="The token that joining returned")),
]
ServerKey = Annotated[str, Header(alias=KEY_HEADER, description="If the server's operator has set one")]


def blank_is(default: object) -> BeforeValidator:
    """Reads `?limit=` as if it were not there."""
    return BeforeValidator(lambda value: default if value == "" else value)


@asynccontextmanager
async def _acquire(request: Request, code: str, token: str | None) -> AsyncIterator[Room]:
    """Checks the game and then any token, before the request's body is checked."""
    services = services_of(request)
    with ExitStack() as stack:
        room = await services.acquire(stack, normal_code(code), token)
        services.lobby.linger(room.code)
        yield room


async def _room(request: Request, code: Code) -> AsyncIterator[Room]:
    async with _acquire(request, code, None) as room:
        yield room


async def _own_room(request: Request, code: Code, bearer: Bearer) -> AsyncIterator[tuple[Room, str | None]]:
    token = bearer.credentials if bearer else None
    async with _acquire(request, code, token) as room:
        yield room, token


OwnRoom = Annotated[tuple[Room, str | None], Depends(_own_room, scope="function")]


async def seated_player(own_room: OwnRoom) -> tuple[Room, str]:
    room, token = own_room
    if token is None:
        raise refusals.bad_token()
    return room, token


@router.post(
    "/games",
    tags=["games"],
    status_code=201,
    responses=documented(
        *_ANY,
        ErrorCode.TOO_LARGE,
        ErrorCode.NEEDS_KEY,
        ErrorCode.NAME_TAKEN,
        ErrorCode.UNKNOWN_CLUB,
        ErrorCode.BAD_TOKEN,
    ),
    openapi_extra={"security": [{}]},
)
async def create_game(request: Request, body: NewGame, bearer: Bearer, key: ServerKey = "") -> Created:
    """Makes a game. Unless it is hosted, it starts when its last seat is taken, or at once if it has no people."""
    account, host_token = current_account(), new_token() if body.hosted else None
    with account.new_game():
        if not account.policy.accepts_key(key):
            raise refusals.needs_key(was_given=bool(key))
        services, token, club_id = services_of(request), bearer.credentials if bearer else None, None
        if body.club is not None:
            club_id = await club_games.club_for_new_game(services.store.clubs, body.club, token)
        game = await services.lobby.create(body, host_token, club_id)
    return Created(**fields_of(describe_stored(game, game_url(request, game.code))), host_token=host_token)


@router.get("/games", tags=["games"], responses=documented(ErrorCode.INVALID_REQUEST, ErrorCode.UNAVAILABLE))
async def list_games(
    request: Request,
    status: Annotated[Status | None, blank_is(None)] = None,
    limit: Annotated[int, Query(ge=1, le=100), blank_is(GAMES_PER_PAGE)] = GAMES_PER_PAGE,
    cursor: Annotated[str | None, Query(description="The `next` of the page before")] = None,
) -> GamePage:
    """Public games, newest first."""
    if not current_account().policy.public_list:
        return GamePage([], None)
    services = services_of(request)
    page = await archive.public_games(services.store, status, cursor, limit, partial(game_url, request))
    present = await services.lobby.people_present([game.code for game in page.games])
    return GamePage([replace(game, present=present.get(game.code, 0)) for game in page.games], page.next)


@router.get(
    "/games/{code}",
    tags=["games"],
    responses=documented(*ANY_GAME, ErrorCode.BAD_TOKEN),
    openapi_extra={"security": [{}]},
)
async def get_game(request: Request, own_room: OwnRoom) -> Snapshot:
    """Everything needed to draw the game. With a token, `seat` says whose it is."""
    room, token = own_room
    return await room.snapshot(token, game_url(request, room.code))


@router.post(
    "/games/{code}/players",
    tags=["games"],
    status_code=201,
    responses={202: {"model": Asked, "description": "The host has been asked for the seat"}}
    | documented(*ANY_GAME, ErrorCode.GAME_FULL, ErrorCode.NAME_TAKEN, ErrorCode.NOT_NOW, ErrorCode.TOO_LARGE)
    | documented(ErrorCode.BAD_TOKEN),
    response_model=Joined,
)
async def join_game(
    request: Request, room: Annotated[Room, Depends(_room, scope="function")], body: Join
) -> Joined | Response:
    """Takes the lowest free seat, or with `seat` asks the host for one. Keep the token: it is the key to the seat."""
    member_ids: list[int] = []
    if body.member_token:
        club_id = (await room.refresh()).config.club
        member_ids = await club_games.member_ids(services_of(request).store.clubs, club_id, body.member_token)
    reply = await room.join(body, member_ids)
    return JSONResponse(fields_of(reply), status_code=202) if isinstance(reply, Asked) else reply


@router.get("/games/{code}/controls", tags=["games"], responses=documented(*ANY_GAME, ErrorCode.BAD_TOKEN))
async def get_controls(player: Annotated[tuple[Room, str], Depends(seated_player)]) -> Controls:
    """What the token's seat may do now, apart from answering the menu. Send one back as a `control` action."""
    room, token = player
    return await room.controls(token)


@router.post(
    "/games/{code}/actions",
    tags=["games"],
    responses=documented(
        *ANY_GAME,
        ErrorCode.BAD_TOKEN,
        ErrorCode.STALE_MENU,
        ErrorCode.NOT_YOUR_MENU,
        ErrorCode.UNKNOWN_OPTION,
        ErrorCode.NOT_NOW,
        ErrorCode.TOO_LARGE,
    ),
)
async def act(
    request: Request,
    player: Annotated[tuple[Room, str], Depends(seated_player)],
    action: Annotated[Action, Body(discriminator="type")],
) -> Accepted:
    """Does one thing as a seated person. It makes exactly one update, whose number is returned."""
    room, token = player
    return Accepted(await services_of(request).act(room, token, action, charged=current_account().posts))


@router.get("/games/{code}/record", tags=["games"], response_model=RecordPage, responses=documented(*ANY_GAME))
async def get_record(
    request: Request,
    code: Code,
    after: Annotated[int, Query(ge=0, description="The last `seq` not wanted"), blank_is(0)] = 0,
) -> Response:
    """The game's updates, exactly as they were sent, a page at a time."""
    services, code = services_of(request), normal_code(code)
    with current_account().code_lookup():
        page = await archive.record_page(services.store, code, after, game_url(request, code))
    return await compressed_json(request, page)


@router.get("/games/{code}/log", tags=["games"], response_model=LogPage, responses=documented(*ANY_GAME))
async def get_log(
    request: Request,
    room: Annotated[Room, Depends(_room, scope="function")],
    before: Annotated[str | None, Query(description="The `earlier` of a snapshot or of another page")] = None,
) -> Response:
    """The game's events and chat, a page at a time from the latest to the first."""
    page = await log.page(services_of(request).store, room.code, (await room.refresh()).seq, before)
    return Response(page, media_type="application/json")
