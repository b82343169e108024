"""The flows that make a game, or go on hosting one."""

import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from minipoly_client.core.config import preferring_live, with_settings
from minipoly_client.core.descriptions import saved_line
from minipoly_client.core.frontend import Back, Frontend, GameForm, Question
from minipoly_client.core.live import LiveGame
from minipoly_client.core.own_servers import own_database
from minipoly_client.core.quick_start import QuickStart
from minipoly_client.core.session import Session
from minipoly_client.core.tunnel import find_cloudflared
from minipoly_client.errors import ClientError, PortInUse
from minipoly_client.net.api import USER_ERRORS, Api, explain, is_refusal
from minipoly_client.net.clubs import ClubsApi
from minipoly_client.net.links import ClubLink
from minipoly_client.saved import last_game
from minipoly_client.saved.files import read_file
from minipoly_client.saved.seats import SavedGame
from minipoly_client.text import say, tr
from minipoly_shared.clubs import OwnClub
from minipoly_shared.errors import ErrorCode
from minipoly_shared.files import Decoded
from minipoly_shared.games import Ruleset
from minipoly_shared.keys import is_key
from minipoly_shared.wire import MAX_MESSAGE_BYTES

T = TypeVar("T")


async def host(ui: Frontend, session: Session) -> LiveGame | OwnClub:
    """Offers to open a club or continue a game that was hosted here, unless the command line describes a new one."""
    if session.launch.internet:
        await use_tunnel(ui, session)
    try:
        if not (session.server or session.launch.board) and (earlier := await _pick_earlier(ui, session)):
            return earlier if isinstance(earlier, OwnClub) else await session.resume(earlier)
        return await new_game(ui, session, hosting=True)
    except Back:
        session.own.stop_hosting()
        raise


async def _pick_earlier(ui: Frontend, session: Session) -> SavedGame | OwnClub | None:
    """A script is offered no clubs, so that its menu keeps its numbers."""
    hosted = [saved for saved in session.unfinished() if saved.hosting]
    answers: list[tuple[str, SavedGame | OwnClub | None]] = []
    if ui.interactive and own_database().exists():
        # A continued game has its own address. Otherwise the server for guests is about to be needed anyway.
        clubs = await own_clubs(session, await home_server(ui, session, hosted=not hosted))
        answers += [(tr("Open the club {name}", name=club.name), club) for club in clubs]
    answers += [(tr("Continue {game}", game=saved_line(saved)), saved) for saved in hosted]
    text = tr("In a continued game, the old link and everyone's seats still work.")
    if session.launch.internet:
        text = tr("A continued game gets a new link. Friends need their seat keys, or you let them in.")
    if not answers:
        return None
    return await ui.pick(tr("Host which game?"), [*answers, (tr("A new game"), None)], text if hosted else "")


async def own_clubs(session: Session, server: str) -> list[OwnClub]:
    """Those in this computer's database, also if they were made in a browser."""
    return await ClubsApi(server).own_clubs(key) if (key := session.own.owner_key(server)) else []


async def new_game(ui: Frontend, session: Session, *, hosting: bool = False) -> LiveGame:
    return await create(ui, session, ui.game_form(session.launch, hosting=hosting))


async def quick_game(ui: Frontend, session: Session, *, with_friends: bool) -> LiveGame:
    has_board = bool(session.launch.board)
    return await create(
        ui, session, QuickStart(ui, session.usual_name(), with_friends=with_friends, has_board=has_board)
    )


async def create(ui: Frontend, session: Session, form: GameForm, club: ClubLink | None = None) -> LiveGame:
    """After a refusal, the user mends what they set up instead of starting again.

    A script's game has no host, and is not live. A `club`'s game is made on its server, with its member's key.
    """
    api = Api(club.server if club else await home_server(ui, session, hosted=await form.wants_guests()))
    rulesets, can_host = await api.rulesets(), ui.interactive and "hosted" in await api.features()
    if not rulesets:
        raise ClientError(tr("This server has no game to offer."))
    if ui.interactive:
        rulesets = [await _on_board(api, preferring_live(each), session.launch.board) for each in rulesets]
    config = await form.fill(rulesets)
    while True:
        try:
            board = await _board(api, config.ruleset, config.board_file or session.launch.board)
            if board and board.note:
                ui.announce(say(board.note))
            request = config.request(board.text if board else None, can_host=can_host)
            request = request.model_copy(update={"club": club and club.code})
            server = club.server if club else await home_server(ui, session, hosted=config.has_guests)
            attempt = partial(session.create, server, request, config.names, club.key if club else None)
            game = await asking_for_key(ui, session, server, attempt)
        except USER_ERRORS as error:
            mistake = ClientError(explain(error), error.field)
            if is_refusal(error, ErrorCode.TOO_LARGE):  # Nothing else in the request can be that large.
                too_large = tr("A board file can have up to {most} kB.", most=MAX_MESSAGE_BYTES // 1024)
                mistake = ClientError(too_large, "board_toml")
            config = await form.correct(config, mistake)
        else:
            if ui.interactive:
                last_game.keep(config.remembered())
            return game


async def asking_for_key(ui: Frontend, session: Session, server: str, attempt: Callable[[], Awaitable[T]]) -> T:
    """Tries again, with a new key in `session.server_keys`, for as long as the server wants one."""
    while True:
        try:
            return await attempt()
        except USER_ERRORS as error:
            if not is_refusal(error, ErrorCode.NEEDS_KEY):
                raise
            session.server_keys[server] = await ui.ask_until(Question(tr("The server's key"), explain(error)), _key)


async def _on_board(api: Api, ruleset: Ruleset, name: str) -> Ruleset:
    """The ruleset with that board's starting cash and salary in its presets, so that a form shows what will count."""
    with suppress(*USER_ERRORS):  # A mistake is reported when the game is made.
        if board := await _board(api, ruleset, name):
            return with_settings(ruleset, await api.board_settings(ruleset.id, board.text))
    return ruleset


async def _board(api: Api, ruleset: Ruleset, name: str) -> Decoded | None:
    """One of the server's boards, or a file. That is read afresh each time, so that a mistake can be mended."""
    if not (name and ruleset.takes_board):
        return None
    if any(name == offered.name for offered in ruleset.boards):
        return Decoded(await api.board_toml(ruleset.id, name), None)
    return read_file(Path(os.path.expanduser(name)), "board_toml")  # noqa: ASYNC240, PTH111 (Path's raises for ~nobody)


def _key(typed: str) -> str:
    if not is_key(key := typed.strip()):
        raise ClientError(tr("That is not this server's key."))
    return key


async def use_tunnel(ui: Frontend, session: Session) -> None:
    """Says who will see the traffic. Full screen stops there, since its next screen would cover that."""
    program = find_cloudflared()
    warning = tr(
        "Your link will go through Cloudflare, which can see all that passes: names, moves, chat and seat keys. "
        "Until you stop serving, anyone who has the link can reach this computer's game server. "
        "Getting the link takes a few seconds."
    )
    if ui.guided:
        await ui.confirm(tr("A link for the internet"), warning, tr("Get the link"))
    else:
        await ui.inform(warning)
    session.use_tunnel(program, ui.announce)


async def home_server(ui: Frontend, session: Session, *, hosted: bool) -> str:
    """The server for a new game. If its port is taken, the user may name another."""
    port = session.own.host.hosting.port if session.own.host else None
    while True:
        try:
            return await session.home(hosted=hosted, port=port)
        except PortInUse as taken:
            if session.launch.command == "host" and not ui.interactive:
                raise
            try:
                port = await ui.number(tr("Which port instead?"), 1024, 65535, str(taken))
            except Back:
                raise taken from None
