"""A room's background task: it plays the computers' turns, and loads the game again after a failed write."""

import asyncio
from contextlib import nullcontext

from minipoly_server.costs.account import Account, current_account
from minipoly_server.matches.computer import decide
from minipoly_server.matches.match import Match
from minipoly_server.rooms.room import Room
from minipoly_shared.errors import ErrorCode, Refusal

FIRST_RETRY_SECONDS = 0.25
LAST_RETRY_SECONDS = 4


class ComputerTurns:
    """Shared by all the rooms of a server."""

    def __init__(self) -> None:
        # Only one game without people moves at a time, so that a person's move waits for at most one such move.
        self._computers_only = asyncio.Lock()

    @staticmethod
    def is_needed(room: Room) -> bool:
        return room.match is None or room.match.computer_to_move() is not None

    async def run(self, room: Room) -> None:
        """Returns when the room is up to date and waits on a person, or its game is gone.

        The address whose move or visit started this task pays for it.
        """
        account = current_account()
        retry_seconds = FIRST_RETRY_SECONDS
        while self.is_needed(room):
            try:
                match = room.match or await room.refresh()
                if match.computer_to_move():
                    await account.metered(self._play(room, match, account))
                    retry_seconds = FIRST_RETRY_SECONDS
            except Refusal as refusal:
                if refusal.code == ErrorCode.UNKNOWN_GAME:
                    return
                if refusal.code != ErrorCode.STALE_MENU:
                    await asyncio.sleep(retry_seconds)
                    retry_seconds = min(2 * retry_seconds, LAST_RETRY_SECONDS)

    async def _play(self, room: Room, match: Match, account: Account) -> None:
        menu_id = match.progress.menu_id
        await asyncio.sleep(match.config.computer_delay)
        await account.wait()
        async with self._computers_only if match.only_computers_play() else nullcontext():
            role = match.computer_to_move()
            if role is None or room.match is not match or match.progress.menu_id != menu_id:
                return
            if role == "expert":
                choice = await account.in_thread(decide, room.code, match.game_copy(), role)
            else:
                choice = decide(room.code, match.game, role)
            await room.change(lambda latest: latest.answer_as_computer(menu_id, choice))
