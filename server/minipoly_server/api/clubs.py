"""The REST routes of clubs."""

import hmac
import time
from functools import partial
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Body, Depends, Path, Query, Request, Response
from fastapi.responses import JSONResponse

from minipoly_server.api.errors import documented
from minipoly_server.api.links import club_url
from minipoly_server.api.pages import LONGEST_QR_LINK
from minipoly_server.api.routes import GAMES_PER_PAGE, PREFIX, Bearer, ServerKey, blank_is, operation_id
from minipoly_server.api.services import services_of
from minipoly_server.clubs import directory, history, members, organiser, tables, views
from minipoly_server.clubs.directory import Loaded
from minipoly_server.costs.account import current_account
from minipoly_server.rooms import refusals
from minipoly_server.storage.clubs import ClubStore
from minipoly_shared import clubs as public
from minipoly_shared.codes import is_code, new_token, normal_code
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.games import NewGame
from minipoly_shared.i18n import msg
from minipoly_shared.wire import fields_of

PRIVATE = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}

_ANY = (ErrorCode.INVALID_REQUEST, ErrorCode.UNAVAILABLE, ErrorCode.UNKNOWN_CLUB)
_ANY_CHANGE = (*_ANY, ErrorCode.TOO_LARGE, ErrorCode.NOT_NOW, ErrorCode.NAME_TAKEN)
_TOKEN_IS_OPTIONAL: dict[str, Any] = {"security": [{}]}


async def _keep_private(response: Response) -> None:
    response.headers.update(PRIVATE)


router = APIRouter(
    prefix=PREFIX,
    generate_unique_id_function=operation_id,
    tags=["clubs"],
    dependencies=[Depends(_keep_private)],
    responses=documented(*_ANY),
)

Code = Annotated[str, Path(description="The club's code")]
SeasonNumber = Annotated[int | None, Query(ge=1, description="The current one unless given"), blank_is(None)]


def _store(request: Request) -> ClubStore:
    return services_of(request).store.clubs


async def _page(request: Request, loaded: Loaded, token: str | None, season: int | None = None) -> public.Club:
    member_ids = loaded.club.ids_of(loaded.club.member_with(token))
    open_now = await tables.open_tables(_store(request), services_of(request).lobby, loaded.stored.id, member_ids)
    url = club_url(request, loaded.stored.code)
    return await views.club_page(_store(request), loaded, token=token, season=season, url=url, tables=open_now)


@router.post("/clubs", status_code=201, responses=documented(ErrorCode.TOO_LARGE, ErrorCode.NEEDS_KEY))
async def create_club(request: Request, body: public.NewClub, key: ServerKey = "") -> public.CreatedClub:
    """Makes a club. Keep the token: it is the organiser's."""
    account, token = current_account(), new_token()
    with account.new_club():
        if not account.policy.accepts_key(key):
            raise refusals.needs_key(was_given=bool(key))
        club = await directory.create(_store(request), body.name, token)
    return public.CreatedClub(club.code, club_url(request, club.code), token, club.id)


@router.get("/clubs/{code}", openapi_extra=_TOKEN_IS_OPTIONAL)
async def get_club(request: Request, code: Code, bearer: Bearer, season: SeasonNumber = None) -> public.Club:
    """The open tables and a season's standings. `you` says whose the token is; one that is void is nobody's."""
    loaded = await directory.find(_store(request), code)
    return await _page(request, loaded, bearer.credentials if bearer else None, season)


@router.post("/clubs/{code}/members", status_code=201, responses=documented(*_ANY_CHANGE))
async def join_club(request: Request, code: Code, body: public.NewMember) -> public.Membership:
    """Makes a member. Keep the token: it is their key to the club."""
    account, token = current_account(), body.token or new_token()
    most = account.limits.members_per_club
    with account.new_member():
        return await directory.change(_store(request), code, lambda it: members.join(it.club, body.name, token, most))


@router.get("/clubs/{code}/members/{id}", responses=documented(*_ANY, ErrorCode.NOT_FOUND))
async def get_member(
    request: Request, code: Code, member: Annotated[int, Path(alias="id")], season: SeasonNumber = None
) -> public.MemberPage:
    """A member's rating through a season, and their record against each other member."""
    return await views.member_page(_store(request), await directory.find(_store(request), code), member, season)


@router.post(
    "/clubs/{code}/requests",
    status_code=201,
    response_model=public.Membership,
    responses={202: {"model": public.PendingReturn, "description": "The organiser has been asked"}}
    | documented(*_ANY_CHANGE),
)
async def ask_to_return(request: Request, code: Code, body: public.ReturnRequest) -> public.Membership | Response:
    """Asks the organiser to let a member back in, with a new token. Repeat it to learn the answer."""
    origin = current_account().alias
    reply = await directory.change(
        _store(request), code, lambda it: members.ask_to_return(it.club, body.member, body.token, time.time(), origin)
    )
    return JSONResponse(fields_of(reply), 202) if isinstance(reply, public.PendingReturn) else reply


@router.post("/clubs/{code}/actions", responses=documented(*_ANY_CHANGE, ErrorCode.BAD_TOKEN))
async def organise(
    request: Request, code: Code, bearer: Bearer, action: Annotated[public.ClubAction, Body(discriminator="type")]
) -> public.Club:
    """Does one thing as the organiser, and returns the club as it then is."""
    token, game = bearer.credentials if bearer else None, None
    if isinstance(action, public.SetUsualGame) and is_code(game_code := normal_code(action.code)):
        game = await services_of(request).store.load(game_code)

    def edit(loaded: Loaded) -> Loaded:
        if not (token and loaded.club.is_organiser(token)):
            raise Refusal(ErrorCode.BAD_TOKEN, msg("Only the club's organiser can do that."))
        organiser.apply(loaded, action, token, time.time(), game)
        return loaded

    return await _page(request, await directory.change(_store(request), code, edit), token)


@router.get("/clubs/{code}/usual-game", response_model_exclude_defaults=True)
async def get_usual_game(request: Request, code: Code) -> NewGame:
    """A body for `POST /games` with the club's usual rules and board. Add `club` to it."""
    return NewGame.model_validate((await directory.find(_store(request), code)).club.usual_request)


@router.get("/clubs/{code}/games")
async def list_past_games(
    request: Request,
    code: Code,
    limit: Annotated[int, Query(ge=1, le=100), blank_is(GAMES_PER_PAGE)] = GAMES_PER_PAGE,
    cursor: Annotated[str | None, Query(description="The `next` of the page before")] = None,
) -> public.PastGames:
    """Finished games, newest first."""
    return await history.page(_store(request), await directory.find(_store(request), code), cursor, limit)


@router.get("/clubs/{code}/results.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def get_results(request: Request, code: Code) -> Response:
    """One row for each player in each game."""
    content = await history.spreadsheet(_store(request), await directory.find(_store(request), code))
    download = {"Content-Disposition": 'attachment; filename="results.csv"', "X-Content-Type-Options": "nosniff"}
    return Response(content, media_type="text/csv", headers=PRIVATE | download)


@router.get("/clubs/{code}/qr", include_in_schema=False)
async def get_qr_code(request: Request, code: Code, bearer: Bearer) -> public.QrCode:
    """For the page: the club's link or, with a token, one that signs in. A picture's address could carry no token."""
    link = club_url(request, (await directory.find(_store(request), code)).stored.code)
    link += f"#key={bearer.credentials}" if bearer else ""
    if len(link) > LONGEST_QR_LINK:
        raise Refusal(ErrorCode.TOO_LARGE, msg("The club's link is too long for a QR code."))
    picture = await current_account().in_thread(segno.make_qr, link)
    return public.QrCode(link, ["".join(map(str, row)) for row in picture.matrix])


# For the client that started this server. Its user owns the database, but may have lost a club's link and token.


async def _owner_only(request: Request, bearer: Bearer) -> None:
    key = services_of(request).owner_key
    if not (bearer and hmac.compare_digest(bearer.credentials.encode(), key.encode())):
        raise Refusal(ErrorCode.NOT_FOUND, msg("Nothing is at that path; /docs lists the routes."))


@router.get("/own-clubs", include_in_schema=False, dependencies=[Depends(_owner_only)])
async def list_own_clubs(request: Request) -> list[public.OwnClub]:
    found = await directory.every_club(_store(request))
    return [public.OwnClub(each.stored.id, each.stored.code, each.club.name) for each in found]


@router.post("/own-clubs/{code}/organiser", include_in_schema=False, dependencies=[Depends(_owner_only)])
async def add_organiser(request: Request, code: Code, body: public.OwnersToken) -> None:
    await directory.change(_store(request), code, partial(organiser.add_device, token=body.token))
