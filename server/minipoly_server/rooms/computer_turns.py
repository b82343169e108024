"""A room's background task: it plays the computers' turns, and loads the game again after a failed write."""

import asyncio
import time
from contextlib import AbstractAsyncContextManager, nullcontext
from weakref import WeakKeyDictionary

from minipoly_server.costs.account import Account, current_account
from minipoly_server.matches import computer_controls
from minipoly_server.matches.computer import decide
from minipoly_server.matches.match import Match
from minipoly_server.rooms.room import Room
from minipoly_shared.errors import ErrorCode, Refusal

FIRST_RETRY_SECONDS = 0.25
LAST_RETRY_SECONDS = 4


class ComputerTurns:
    """Shared by all the rooms of a server."""

    def __init__(self) -> None:
        # Of an address's games without people only one moves at a time, so that people's moves hardly wait for them.
        self._computers_only: WeakKeyDictionary[Account, asyncio.Lock] = WeakKeyDictionary()

    @staticmethod
    def is_needed(room: Room) -> bool:
        match = room.match
        return match is None or match.computer_to_move() is not None or bool(computer_controls.with_a_say(match))

    async def run(self, room: Room) -> None:
        """Returns when the room is up to date and waits on a person, or its game is gone.

        The address whose move or visit started this task pays for it.
        """
        account = current_account()
        retry_seconds = FIRST_RETRY_SECONDS
        while self.is_needed(room):
            try:
                match = room.match or await room.refresh()
                await account.metered(self._use_controls(room, match, account))
                if room.match is match:
                    if not match.computer_to_move():
                        return
                    await account.metered(self._play(room, match, account))
                    retry_seconds = FIRST_RETRY_SECONDS
            except Refusal as refusal:
                if refusal.code == ErrorCode.UNKNOWN_GAME:
                    return
                if refusal.code != ErrorCode.STALE_MENU:
                    await asyncio.sleep(retry_seconds)
                    retry_seconds = min(2 * retry_seconds, LAST_RETRY_SECONDS)

    async def _play(self, room: Room, match: Match, account: Account) -> None:
        menu_id, seq = match.progress.menu_id, match.seq
        await asyncio.sleep(match.config.computer_delay)
        if match.seq != seq:
            await self._use_controls(room, match, account)
        await account.wait()
        async with self._one_game_at_a_time(match, account):
            role = match.computer_to_move()
            if role is None or room.match is not match or match.progress.menu_id != menu_id:
                return
            if match.gives_a_moment(time.time()):
                return
            if role == "expert":
                choice = await account.in_thread(decide, room.code, match.game_copy(), role)
            else:
                choice = decide(room.code, match.game, role)
            await room.change(lambda latest: latest.answer_as_computer(menu_id, choice))

    async def _use_controls(self, room: Room, match: Match, account: Account) -> None:
        """Goes on until no computer wants to use one. There is no delay, or the next player could roll first."""
        considered = None
        while room.match is match and match.seq != considered:
            considered = match.seq
            for seat, role in computer_controls.with_a_say(match).items():
                await account.wait()
                async with self._one_game_at_a_time(match, account):
                    if match.seq == considered:
                        await _use_a_control(room, match, seat, role, account)

    def _one_game_at_a_time(self, match: Match, account: Account) -> AbstractAsyncContextManager[None]:
        return (
            self._computers_only.setdefault(account, asyncio.Lock()) if match.only_computers_play() else nullcontext()
        )


async def _use_a_control(room: Room, match: Match, seat: int, role: str, account: Account) -> None:
    seq = match.seq
    if role == "expert":
        choice = await account.in_thread(computer_controls.decide, room.code, match.game_copy(), seat, role)
    else:
        choice = computer_controls.decide(room.code, match.game, seat, role)
    if choice:
        await room.change(lambda latest: computer_controls.use(latest, seat, choice, seq, time.time()))
