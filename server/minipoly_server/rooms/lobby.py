"""All of a server's games. A game is awake, which means in memory, only while someone is using it."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from minipoly_server import metrics
from minipoly_server.costs.account import current_account
from minipoly_server.matches import create
from minipoly_server.matches.match import Match
from minipoly_server.rooms import refusals
from minipoly_server.rooms.attendance import Attendance
from minipoly_server.rooms.computer_turns import ComputerTurns
from minipoly_server.rooms.room import Room
from minipoly_server.rooms.waking import AwakeGames
from minipoly_server.storage.store import Conflict, Store, StoredGame, Unavailable
from minipoly_shared.codes import is_code
from minipoly_shared.errors import Refusal
from minipoly_shared.games import NewGame

RETRY_SECONDS = 1
FOLLOW_BATCH = 100  # Games in one read. The event loop brings them all up to date without a break.

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Awake:
    room: Room
    users: int = 0
    computer_task: asyncio.Task[None] | None = None


class Lobby:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._awake: dict[str, _Awake] = {}
        self._computer_turns = ComputerTurns()
        self._attendance = Attendance()
        self._charges = AwakeGames()
        self._creating_computer_game = asyncio.Lock()

    async def create(self, request: NewGame, host_token: str | None = None, club_id: str | None = None) -> StoredGame:
        """Stores a new game. One without people or a host starts at once. Raises a Refusal, or Unavailable."""
        if "human" in request.seats or host_token:
            return await self._store_new(request, host_token, club_id)
        async with self._creating_computer_game:
            self._charges.check_computer_games(current_account())
            game = await self._store_new(request, None, club_id)
            with self.acquire(game.code) as room, suppress(Refusal):  # If it cannot be woken, it exists all the same.
                await room.refresh()
                self.charge_for(room)
                self.linger(game.code)
        return game

    @contextmanager
    def acquire(self, code: str) -> Iterator[Room]:
        """Keeps a room awake for the length of the block."""
        if not is_code(code):
            raise refusals.unknown_game()
        awake = self._awake.get(code) or self._wake(code)
        awake.users += 1
        try:
            yield awake.room
        finally:
            self._release(awake)

    def linger(self, code: str) -> None:
        """Keeps a room that has been acquired awake for a while longer, at the current address's expense."""
        awake = self._awake[code]
        awake.users += 1
        current_account().linger(code, partial(self._release, awake))

    def charge_for(self, room: Room) -> None:
        """Charges the current address for a room that it has woken. Raises a Refusal if it has too many awake."""
        self._charges.charge(room, current_account())

    async def people_present(self, codes: list[str]) -> dict[str, int]:
        """How many of each game's players and hosts are connected, through any server."""
        seats = {code: summary.elsewhere.seats for code, summary in (await self._store.summaries(codes)).items()}
        for code in seats.keys() & self._awake.keys():
            seats[code] |= self._awake[code].room.audience.connected_seats()
        return {code: len(connected) for code, connected in seats.items()}

    async def follow_other_servers(self) -> None:
        """Runs for ever, bringing awake rooms up to date with what other servers store."""
        missed_some = False
        while True:
            try:
                changed = None if missed_some else await self._store.wait_for_changes()
                codes = list(self._awake if changed is None else changed & self._awake.keys())
                for start in range(0, len(codes), FOLLOW_BATCH):
                    await self._catch_up(codes[start : start + FOLLOW_BATCH])
                missed_some = False
            except Exception as error:
                if not isinstance(error, Unavailable):
                    log.exception("fault while following other servers")
                missed_some = True
                await asyncio.sleep(RETRY_SECONDS)

    def close(self) -> None:
        self._attendance.close()
        for awake in self._awake.values():
            if awake.computer_task:
                awake.computer_task.cancel()

    async def _store_new(self, request: NewGame, host_token: str | None, club_id: str | None) -> StoredGame:
        while True:
            game, updates = await current_account().in_thread(_new_game, request, host_token, club_id)
            game.creator = current_account().address
            with suppress(Conflict):  # The code is taken: draw another.
                await self._store.create(game, updates)
                metrics.GAMES_CREATED.inc()
                log.info("game %s: created, %s for %d", game.code, request.ruleset, len(request.seats))
                return game

    async def _catch_up(self, codes: list[str]) -> None:
        summaries = await self._store.summaries(codes)
        rooms = [self._awake[code].room for code in codes if code in self._awake]
        behind = {room.code: room for room in rooms if room.is_behind(summaries.get(room.code))}
        changes = await self._store.latest_changes(list(behind)) if behind else {}
        # A room that fails has logged it or told its audience, and tries again by itself.
        following = (room.catch_up(summaries.get(code), changes.get(code)) for code, room in behind.items())
        await asyncio.gather(*following, return_exceptions=True)

    def _wake(self, code: str) -> _Awake:
        awake = self._awake[code] = _Awake(
            Room(code, self._store, self._attendance, on_change=partial(self._start_computers_if_needed, code))
        )
        metrics.GAMES_AWAKE.inc()
        return awake

    def _start_computers_if_needed(self, code: str) -> None:
        awake = self._awake.get(code)
        if (
            awake
            and (awake.computer_task is None or awake.computer_task.done())
            and ComputerTurns.is_needed(awake.room)
        ):
            awake.computer_task = asyncio.create_task(self._computer_turns.run(awake.room))

    def _release(self, awake: _Awake) -> None:
        awake.users -= 1
        if awake.users:
            return
        if awake.computer_task:
            awake.computer_task.cancel()
        del self._awake[awake.room.code]
        awake.room.close()
        self._charges.release(awake.room)
        metrics.GAMES_AWAKE.dec()


def _new_game(request: NewGame, host_token: str | None, club_id: str | None) -> tuple[StoredGame, list[bytes]]:
    game = create.new_game(request, time.time(), host_token, club_id)
    if "human" in request.seats or host_token:
        return game, []
    match = Match(game)
    first = match.make_change(match.start(game.created), game.created)
    return replace(game, seq=first.seq, status=first.status, vacant=first.vacant, state=first.state), [first.update]
