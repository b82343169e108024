"""A whole stay at a table: the game, any rematches, and taking leave of the seat and of the guests."""

import asyncio
from contextlib import suppress

from minipoly_client import records, seats
from minipoly_client.api import Api
from minipoly_client.links import Link
from minipoly_client.plain.console import Back, Console
from minipoly_client.plain.keyboard import EndOfInput
from minipoly_client.plain.sitting import Sitting
from minipoly_client.plain.words import Leave
from minipoly_client.proof import verify
from minipoly_client.session import Session
from minipoly_client.trouble import MISHAPS
from minipoly_client.view import Left, View
from minipoly_client.wording import guests
from minipoly_shared.text import in_prose

GRACE_SECONDS = 2  # For a guest who is reloading a page, or on the way to a rematch.


async def visit(console: Console, session: Session, view: View) -> None:
    """Plays or watches to the end. Ctrl-C and the end of input pass through, once the player has taken leave."""
    try:
        while await _sit(console, session, view):
            view = await session.rematch(view)
    except Leave:
        pass
    except Left as left:
        console.say(str(left))
        view.saved = None
    except asyncio.CancelledError:
        if console.interrupted:
            await _take_leave(console, session, view)
        raise
    except EndOfInput:
        await _take_leave(console, session, view)
        raise
    await _take_leave(console, session, view)


async def _sit(console: Console, session: Session, view: View) -> bool:
    """Returns whether a rematch is to follow."""
    async with view:
        sitting = Sitting(console, session, view)
        await sitting.play()
        with suppress(*MISHAPS):  # The host may have gone by now; `minipoly verify` can be run later.
            console.explain(verify(await records.fetch(view.link), seats.load().games).text)
        return console.at_terminal and bool(view.seats) and await sitting.wants_rematch()


async def _take_leave(console: Console, session: Session, view: View) -> None:
    hosting, unfinished = session.is_hosting(view), view.state.status != "finished"
    console.keyboard.prompt("")
    if view.saved and unfinished:
        how = "`minipoly host` continues it, with the same link" if hosting else "`minipoly resume` continues it"
        console.explain("", f"Your seat is saved, and so is the game: {how}.")
    if hosting:
        try:
            with suppress(*MISHAPS):
                await _see_guests_out(console, session, view)
        finally:
            session.stop_hosting()


async def _see_guests_out(console: Console, session: Session, view: View) -> None:
    """Offers to keep serving. Unless a game is under way, the last guest's leaving settles it."""
    present = guests(view)
    if not present and view.state.next_game:
        rematch = await session.find(view.state.next_game, view.link.server)
        present = [player.name for player in rematch.snapshot.state.players if player.kind == "human"]
    if not present:
        return
    title = f"Still connected: {in_prose(present)}. The game goes offline when you stop serving it."
    waits = [asyncio.create_task(_serve_on(console, title)), asyncio.create_task(_until_deserted(session, view.link))]
    try:
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for each in waits:
            each.cancel()
        await asyncio.gather(*waits, return_exceptions=True)
    console.say("Stopped serving.")


async def _serve_on(console: Console, title: str) -> None:
    with suppress(EndOfInput, Back):
        if await console.pick(title, [("Keep serving", True), ("Stop serving", False)]):
            console.explain("Serving until the game is over and everyone has left, or until Ctrl-C.")
            await asyncio.Event().wait()


async def _until_deserted(session: Session, link: Link) -> None:
    """Follows the guests from one rematch to the next."""
    code: str | None = link.code
    while code:
        await _until_not_playing(Link(link.server, code))
        async with session.watch(await session.find(code, link.server)) as view:
            with suppress(TimeoutError):
                while True:
                    deserted = view.state.status != "playing" and view.presence and not guests(view)
                    await asyncio.wait_for(view.next(), GRACE_SECONDS if deserted else None)
        code = view.state.next_game


async def _until_not_playing(link: Link) -> None:
    """It asks now and then, because the players would see a socket as a spectator."""
    while True:
        with suppress(*MISHAPS):  # The server is started again if it dies.
            if (await Api(link.server).snapshot(link.code)).state.status != "playing":
                return
        await asyncio.sleep(GRACE_SECONDS)
