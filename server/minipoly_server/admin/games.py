"""Looking at games, and ending one. Text from visitors is made safe for a terminal."""

from collections.abc import AsyncIterator
from contextlib import closing
from datetime import UTC, datetime

from pydantic_core import from_json

from minipoly_server.matches import chat
from minipoly_server.matches.match import Match
from minipoly_server.matches.stored import describe_stored
from minipoly_server.rooms.attendance import Attendance
from minipoly_server.rooms.room import Room
from minipoly_server.storage.store import Store, StoredGame, each_update
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event
from minipoly_shared.i18n import msg
from minipoly_shared.text import printable


def when(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%d %H:%MZ")


def summary(game: StoredGame, creator: str | None) -> dict[str, str]:
    """A game's columns in a list."""
    try:
        described = describe_stored(game, "")
        names = [seat.name or "(free)" for seat in described.seats if seat.name or game.status == "waiting"]
        ruleset, players = described.ruleset, ", ".join(names)
    except ValueError:
        ruleset, players = "?", "(unreadable)"
    return {
        "code": game.code,
        "status": game.status,
        "listed": "public" if game.public else "private",
        "ruleset": ruleset,
        "created": when(game.created),
        "updated": when(game.updated),
        "updates": str(game.seq),
        "address": printable(creator or "-"),
        "players": printable(players),
    }


async def log_lines(store: Store, game: StoredGame, *, only_chat: bool) -> AsyncIterator[str]:
    """Everything that has happened in a game and been said, each line with the number of its update."""
    async for stored in each_update(store, game.code, 0, game.seq):
        update = from_json(stored)
        names = {player["seat"]: player["name"] for player in update["state"]["players"]}
        for event in update["events"]:
            if event["kind"] in chat.KINDS or ("text" in event and not only_chat):
                speaker = f"{names[event['seat']]}: " if event["kind"] == "chat" else ""
                yield printable(f"{update['seq']:>6}  {speaker}{event['text']}")


async def end(store: Store, code: str) -> None:
    """Stores one last update, as another server would. Raises a Refusal."""
    with closing(Attendance()) as attendance:
        await Room(code, store, attendance, on_change=lambda: None).change(_stop)


def _stop(match: Match) -> list[Event]:
    if match.game.status == "waiting":
        raise Refusal(ErrorCode.NOT_NOW, msg("That game has not started, so it cannot be ended; delete it instead."))
    if match.game.status == "finished":
        raise Refusal(ErrorCode.NOT_NOW, msg("That game is already over."))
    match.close_menu()
    return match.game.finish_now(match.dice, "stopped", msg("Whoever runs this server has ended the game."))
