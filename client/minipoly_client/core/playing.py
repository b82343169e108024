"""From a command to the table, through any rematches, to leaving the seat and the guests."""

import asyncio
from contextlib import suppress
from functools import partial

from minipoly_client.core.club.opening import Clubs
from minipoly_client.core.frontend import Back, Frontend
from minipoly_client.core.joining import Joining
from minipoly_client.core.live import Left, LiveGame
from minipoly_client.core.new_game import host, new_game, quick_game
from minipoly_client.core.session import Session
from minipoly_client.errors import ClientError
from minipoly_client.launch import QUICK_STARTS
from minipoly_client.net.api import USER_ERRORS, Api, explain, is_refusal
from minipoly_client.net.links import Link, club_link_in
from minipoly_client.saved import seats
from minipoly_client.text import listed, tr
from minipoly_shared.clubs import OwnClub
from minipoly_shared.errors import ErrorCode
from minipoly_shared.i18n import Param

GRACE_SECONDS = 2  # For a guest who is reloading a page, or on the way to a rematch.


async def run_command(ui: Frontend, session: Session, command: str, typed: str | None = None) -> None:
    """Runs a subcommand or an entry of the main menu. Raises Back if the user turns back before any game."""
    joining = Joining(ui, session, typed)
    if command in ("replay", "review"):
        record = await joining.record()
        if not record.updates:
            raise ClientError(tr("Nothing has happened in this game yet."))
        await (ui.replay if command == "replay" else ui.review)(record)
        return
    clubs = Clubs(ui, session, partial(_play, ui, session))
    if command == "club" or (command in ("join", "watch") and club_link_in(typed or "")):
        await clubs.open(typed)
        return
    if command == "new":
        game = await new_game(ui, session)
    elif command == "host":
        if isinstance(hosted := await host(ui, session), OwnClub):
            await clubs.host(hosted.code)
            return
        game = hosted
    elif command in QUICK_STARTS:
        game = await quick_game(ui, session, with_friends=command == "friends")
    else:
        game = await {"join": joining.join, "watch": joining.watch, "resume": joining.resume}[command]()
    while True:
        game = await _play(ui, session, game)
        with suppress(Back):  # The host stays at the table after all.
            await _leave_table(ui, session, game)
            return


def guests_warning(guests: list[Param]) -> str:
    """Says who would lose their server, or is empty if nobody would."""
    if not guests:
        return ""
    return tr("Still connected: {guests}. The game goes offline when you stop serving it.", guests=listed(guests))


async def _play(ui: Frontend, session: Session, game: LiveGame) -> LiveGame:
    """Shows a game and its rematches. Returns the one that the user left."""
    if game.saved:
        seats.remember_name(game.saved.seats[0].name)
    while await _show_table(ui, game):
        game = await _next_game(ui, session, game)
    return game


async def _next_game(ui: Frontend, session: Session, game: LiveGame) -> LiveGame:
    """The rematch, or else the same game again. Someone who is too late for a seat can watch, or ask for one."""
    try:
        try:
            return await session.next_game(game)
        except USER_ERRORS as error:
            if not is_refusal(error, ErrorCode.GAME_FULL):
                raise
        return await Joining(ui, session).without_seat(Link(game.link.server, game.table.state.next_game or ""))
    except USER_ERRORS as error:
        await ui.inform(explain(error))
    except Back:
        pass
    return game


async def _show_table(ui: Frontend, game: LiveGame) -> bool:
    try:
        async with game:
            return await ui.show_table(game)
    except Left as left:
        ui.farewell(str(left))
        return False


async def _leave_table(ui: Frontend, session: Session, game: LiveGame) -> None:
    if game.table.can_resume:
        ui.farewell(game.how_to_resume)
    if not session.is_hosting(game):
        return
    guests = game.table.guests
    if not guests and (code := game.table.state.next_game):
        with suppress(*USER_ERRORS):
            players = (await Api(game.link.server).snapshot(code)).state.players
            guests = [player for player in players if player.kind == "human"]
    answers = [(tr("Keep serving"), True), (tr("Stop serving"), False)]
    wanted = partial(ui.pick, tr("You are the host"), answers, guests_warning(guests), risky=[False])
    if not (guests and await ui.keep_serving(wanted, partial(_until_guests_have_left, session, game.link))):
        session.own.stop_hosting()


async def _until_guests_have_left(session: Session, link: Link) -> None:
    """Returns once no game is under way and the last guest has left. It follows them from one rematch to the next."""
    code: str | None = link.code
    while code:
        await _until_not_playing(Link(link.server, code))
        async with session.watch(await session.find(code, link.server)) as game:
            with suppress(TimeoutError):
                while True:
                    deserted = game.table.state.status != "playing" and game.table.presence and not game.table.guests
                    await asyncio.wait_for(game.next(), GRACE_SECONDS if deserted else None)
        code = game.table.state.next_game


async def _until_not_playing(link: Link) -> None:
    """It polls, because the players would see a socket as a spectator."""
    while True:
        with suppress(*USER_ERRORS):  # The server is started again if it dies.
            if (await Api(link.server).snapshot(link.code)).state.status != "playing":
                return
        await asyncio.sleep(GRACE_SECONDS)
