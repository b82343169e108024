"""Has the expert think about a hint on another thread, as it does for its own moves."""

import time
from contextlib import suppress

from minipoly_server.computers.hints import advice
from minipoly_server.costs.account import current_account
from minipoly_server.matches.controls import hint
from minipoly_server.matches.controls.feature import Viewer
from minipoly_server.rooms.room import Room
from minipoly_shared.actions import Action
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import Text
from minipoly_shared.menu import Choice


async def ask_expert(room: Room, token: str) -> tuple[Choice, Text]:
    """Raises a Refusal unless the token's seat may have a hint now."""
    match = await room.refresh()
    if reason := hint.why_not(match, Viewer(match, match.seat_of(token), time.time())):
        raise Refusal(ErrorCode.NOT_NOW, reason)
    seq = match.seq
    choice, text = await current_account().in_thread(advice, match.game_copy())
    match.advice = seq, text
    return choice, text


async def prepare(room: Room, token: str | None, action: Action) -> None:
    """Call it before any action. If that is the control `hint`, its handler then finds the advice ready."""
    if token and action.type == "control" and action.id == "hint":
        with suppress(Refusal):  # The action gets its own.
            await ask_expert(room, token)
