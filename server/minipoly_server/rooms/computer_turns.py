"""A room's background task: it plays the computers' turns, and loads the game again after a failed write."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

from minipoly_server.matches.computer import decide
from minipoly_server.matches.match import Match
from minipoly_server.rooms.room import Room
from minipoly_shared.errors import ErrorCode, Refusal

FIRST_RETRY_SECONDS = 0.25
LAST_RETRY_SECONDS = 4


class ComputerTurns:
    """Shared by all the rooms of a server."""

    def __init__(self) -> None:
        self._expert_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="expert")
        # Only one game without people moves at a time, so that a person's move waits for at most one such move.
        self._computers_only = asyncio.Lock()

    @staticmethod
    def is_needed(room: Room) -> bool:
        return room.match is None or room.match.computer_to_move() is not None

    async def run(self, room: Room) -> None:
        """Returns when the room is up to date and waits on a person, or its game is gone."""
        retry_seconds = FIRST_RETRY_SECONDS
        while self.is_needed(room):
            try:
                match = room.match or await room.refresh()
                if match.computer_to_move():
                    await self._play(room, match)
                    retry_seconds = FIRST_RETRY_SECONDS
            except Refusal as refusal:
                if refusal.code == ErrorCode.UNKNOWN_GAME:
                    return
                if refusal.code != ErrorCode.STALE_MENU:
                    await asyncio.sleep(retry_seconds)
                    retry_seconds = min(2 * retry_seconds, LAST_RETRY_SECONDS)

    async def _play(self, room: Room, match: Match) -> None:
        menu_id = match.progress.menu_id
        await asyncio.sleep(match.config.computer_delay)
        async with self._computers_only if match.only_computers_play() else nullcontext():
            role = match.computer_to_move()
            if role is None or room.match is not match or match.progress.menu_id != menu_id:
                return
            if role == "expert":
                future = self._expert_thread.submit(decide, room.code, match.game_copy(), role)
                choice = await asyncio.wrap_future(future)
            else:
                choice = decide(room.code, match.game, role)
            await room.change(lambda latest: latest.answer_as_computer(menu_id, choice))
