"""Making a game, or going back to a saved one."""

import os
from pathlib import Path

from minipoly_client import seats, wording
from minipoly_client.api import Api
from minipoly_client.files import read_text
from minipoly_client.fullscreen.app import Minipoly
from minipoly_client.fullscreen.controls.dialogs import Ask, Confirm, Pick
from minipoly_client.fullscreen.lobby.new_game import NewGameForm, Order
from minipoly_client.seats import SavedGame
from minipoly_client.session import Session
from minipoly_client.settings import whole_number
from minipoly_client.trouble import MISHAPS, PortInUse, Trouble
from minipoly_client.view import View


async def new_game(app: Minipoly, session: Session, *, hosting: bool = False) -> View | None:
    launch = session.launch
    server = await _home(app, session, hosted=hosting)
    rulesets = await Api(server).rulesets()
    if not rulesets:
        raise Trouble("This server has no game to offer.")
    name = launch.name or seats.load().last_name or ""
    form = NewGameForm(rulesets, name, hosting=hosting, has_board=launch.board is not None)
    await app.push_screen(form)
    takes_board = {each.id for each in rulesets if each.takes_board}
    while isinstance(order := await app.next_wish(), Order):
        try:
            board = _board_in(order.board_file) or launch.board
            game = order.game.model_copy(update={"board_toml": board if order.game.ruleset in takes_board else None})
            return await session.create(await _home(app, session, hosted=order.has_guests), game, order.names)
        except MISHAPS as mishap:
            app.typeahead.discard()
            form.refuse(str(mishap))
    if hosting:
        session.stop_hosting()
    return None


async def _home(app: Minipoly, session: Session, *, hosted: bool) -> str:
    """The server for a new game. If its port is taken, the user may name another."""
    port = session.host.hosting.port if session.host else None
    while True:
        try:
            return await session.home(hosted=hosted, port=port)
        except PortInUse as taken:
            if not (port := await _other_port(app, str(taken))):
                raise


async def _other_port(app: Minipoly, why: str) -> int | None:
    ask = Ask("Which port instead?", why)
    while typed := await app.ask(ask, unexpected=True):
        try:
            return whole_number(typed, 1024, 65535)
        except ValueError:
            ask = ask.again(typed, "A port is a number from 1024 to 65535.")
    return None


def _board_in(file: str) -> str | None:
    return read_text(Path(os.path.expanduser(file))) if file else None  # noqa: PTH111 (Path's raises for ~nobody)


async def host(app: Minipoly, session: Session) -> View | None:
    """Offers to continue a game that was hosted here, before making a new one."""
    if hosted := [saved for saved in session.unfinished() if saved.hosting]:
        answers: list[tuple[str, SavedGame | str]] = [(f"Continue {wording.saved_line(each)}", each) for each in hosted]
        text = "In a continued game, the old link and everyone's seats still work."
        choice = await app.ask(Pick("Host a game", text, [*answers, ("Host a new game", "new")]))
        if choice != "new":
            return await session.resume(choice) if isinstance(choice, SavedGame) else None
    return await new_game(app, session, hosting=True)


async def resume(app: Minipoly, session: Session) -> View | None:
    games = session.unfinished()
    if not games:
        raise Trouble("There is no saved game to resume.")
    saved = await app.ask(Pick("Saved games", "", [(wording.saved_line(each), each) for each in games]))
    if saved is None:
        return None
    try:
        return await session.resume(saved)
    except MISHAPS as mishap:
        forget = Confirm("Cannot resume", str(mishap), "Keep the seat", "Forget the seat for good")
        if await app.ask(forget, unexpected=True):
            seats.forget(saved)
        return None
