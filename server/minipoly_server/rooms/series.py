"""Keeps a hosted game and its rematch in touch, so that the table does not split while people move across.

Each of these is an update of its own in the other game. If it fails, the action that caused it still stands.
"""

from contextlib import suppress
from functools import partial

from minipoly_server.matches import chat
from minipoly_server.matches.controls.rematch import free_kept_seat
from minipoly_server.matches.match import Match
from minipoly_server.matches.upkeep import Move
from minipoly_server.rooms import log
from minipoly_server.rooms.lobby import Lobby
from minipoly_server.storage.store import Store, Unavailable
from minipoly_shared.errors import Refusal
from minipoly_shared.events import Event


async def pass_on(lobby: Lobby, store: Store, match: Match, event: Event) -> None:
    """Tells the other game of an action in this one. `event` is the first of that action's update."""
    series, is_waiting = match.config.series, match.game.status == "waiting"
    other = series.previous if series and is_waiting else match.progress.next_game
    if not (other and match.progress.hosting):
        return
    with suppress(Refusal, Unavailable):
        if move := await _move_for(store, match, event):
            with lobby.acquire(other) as room:
                await room.change(move)


async def _move_for(store: Store, match: Match, event: Event) -> Move | None:
    if event["kind"] in chat.KINDS:
        return partial(_repeat, [chat.repeated(event)])
    if event["kind"] == "decline_rematch":
        return partial(free_kept_seat, seat=event["seat"])
    if event["kind"] == "rematch" and match.hosting.chat:
        said = [each for seq in match.hosting.chat for each in await log.events_of(store, match.config.code, seq)]
        lines = [chat.repeated(each) for each in said if each["kind"] in chat.KINDS]
        return partial(_begin_with, lines[-chat.CARRIED_LINES :])
    return None


def _repeat(lines: list[Event], other: Match) -> list[Event]:
    return [] if other.game.status == "playing" else lines


def _begin_with(lines: list[Event], rematch: Match) -> list[Event]:
    return [] if rematch.hosting.chat else _repeat(lines, rematch)
