"""The questions on the way into a game that exists: which one, under what name, and in which seat."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from minipoly_client import seats, wording
from minipoly_client.api import Api
from minipoly_client.joining import checked_name
from minipoly_client.links import parse_server
from minipoly_client.plain.console import BACK, Back, Console
from minipoly_client.seats import SavedGame
from minipoly_client.session import Found, Session
from minipoly_client.trouble import MISHAPS, NeedsAddress, Trouble
from minipoly_client.view import View
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.text import in_prose

T = TypeVar("T")

LIST = "/list"


async def look_up(console: Console, search: Callable[[str, str | None], Awaitable[T]], typed: str) -> T:
    """Runs a session's `find` or `record`, and asks for the server if a bare code has none."""
    try:
        return await search(typed, None)
    except NeedsAddress as need:
        console.explain(str(need))
        return await search(typed, await console.ask("The server's address:", parse_server))


async def ask_for_game(console: Console, session: Session) -> Found:
    console.explain("", f"Paste the game's link, or type its code. {LIST} shows public games, and {BACK} goes back.")
    while True:
        typed = await console.ask("Link or code:", _not_blank)
        try:
            if typed.lower() == LIST:
                return await _pick_public(console, session)
            return await look_up(console, session.find, typed)
        except MISHAPS as mishap:
            console.explain(str(mishap))


async def ask_name(console: Console, question: str, taken: list[str] | None = None) -> str:
    usual = seats.load().last_name if console.at_terminal and not taken else None
    prompt = f"{question} [{usual}]:" if usual else f"{question}:"
    return await console.ask(prompt, lambda line: checked_name(line or usual or "", taken))


async def join(console: Console, session: Session, found: Found, name: str | None = None) -> View:
    """Takes a seat, or returns to the one saved under that name. A finished game is shown instead."""
    while True:
        if saved := await _own_seat(console, session, found, name):
            return await session.resume(saved, found)
        if found.snapshot.game.status == "finished":
            return session.watch(found)
        if not found.has_free_seat:
            return await _at_full_table(console, session, found)
        if name is None:
            _mention_saved(console, found)
            name = await ask_name(console, "Your name")
            continue
        if view := await _join_as(console, session, found, name):
            return view
        name = None


async def _join_as(console: Console, session: Session, found: Found, name: str) -> View | None:
    """Returns None, having said why, if the name will not do."""
    try:
        checked_name(name)
    except Trouble as trouble:
        console.explain(str(trouble))
        return None
    try:
        return await session.join(found, name)
    except Refusal as refusal:
        if refusal.code != ErrorCode.NAME_TAKEN:
            raise
        console.explain(refusal.message)
        return None


async def pick_saved(console: Console, session: Session) -> View:
    while games := session.unfinished():
        labels = [(wording.saved_line(game), game) for game in games]
        choice: SavedGame | str = await console.pick(
            "Continue which game?", [*labels, ("Forget one of these...", "forget"), ("Back", "back")]
        )
        if isinstance(choice, SavedGame):
            return await session.resume(choice)
        if choice == "back":
            raise Back
        if unwanted := await console.pick("Forget which seat, for good?", [*labels, ("None of them", None)]):
            seats.forget(unwanted)
    console.say("You have no unfinished games.")
    raise Back


def _not_blank(line: str) -> str:
    if not line:
        raise Trouble(f"Please type a link or a code, or {BACK}.")
    return line


async def _pick_public(console: Console, session: Session) -> Found:
    server = session.known_server() or await console.ask("The server's address:", parse_server)
    api = Api(server)
    titles = {ruleset.id: ruleset.title for ruleset in await api.rulesets()}
    games = [*await api.public_games("waiting"), *await api.public_games("playing")]
    if not games:
        raise Trouble(f"There are no public games at {server}.")
    labels = [(wording.public_line(game, titles.get(game.ruleset, game.ruleset)), game.code) for game in games]
    return await session.find(await console.pick(f"Public games at {server}", labels), server)


def _mention_saved(console: Console, found: Found) -> None:
    if names := [seat.name for saved in found.saved for seat in saved.seats]:
        console.explain(f"You have a seat here as {in_prose(names)}: that name returns to it.")


async def _own_seat(console: Console, session: Session, found: Found, name: str | None) -> SavedGame | None:
    if name is not None:
        saved = found.saved_as(name)
    elif found.has_free_seat or not found.saved:
        return None
    elif len(found.saved) == 1:
        saved = found.saved[0]
    else:
        saved = await console.pick("Which seat?", [(wording.saved_line(each), each) for each in found.saved])
    if saved and session.has_moved(saved, found):
        question = wording.moved_question(saved, found.link.server)
        if not await console.pick(question, [("Use my saved seat there", True), ("Back", False)]):
            raise Back
    return saved


async def _at_full_table(console: Console, session: Session, found: Found) -> View:
    full = f"The game {found.link.code} is full"
    if not console.at_terminal:
        raise Trouble(f"{full}: you can watch it, or return to a seat with --key.")
    options = [("Watch it", "watch"), ("Type the seat key of my seat in it", "key"), ("Back", "back")]
    while (choice := await console.pick(f"{full}.", options)) == "key":
        try:
            return await session.join_with_key(found, await console.ask("Seat key:", str))
        except MISHAPS as mishap:
            console.explain(str(mishap))
    if choice == "back":
        raise Back
    return session.watch(found)
