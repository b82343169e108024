"""All of a server's games. A game is awake, which means in memory, only while someone is using it."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from minipoly_server import metrics
from minipoly_server.matches import create
from minipoly_server.matches.match import Match
from minipoly_server.rooms import refusals
from minipoly_server.rooms.computer_turns import ComputerTurns
from minipoly_server.rooms.room import Room
from minipoly_server.storage.store import Conflict, Store, StoredGame, Unavailable
from minipoly_shared.codes import is_code
from minipoly_shared.games import NewGame

RETRY_SECONDS = 1

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Awake:
    room: Room
    users: int = 0
    linger: asyncio.TimerHandle | None = None
    computer_task: asyncio.Task[None] | None = None


class Lobby:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._awake: dict[str, _Awake] = {}
        self._computer_turns = ComputerTurns()

    async def create(self, request: NewGame) -> StoredGame:
        """Stores a new game. One without people starts at once. Raises a Refusal, or Unavailable."""
        while True:
            game, updates = create.new_game(request, time.time()), []
            if "human" not in request.seats:
                match = Match(game)
                first = match.make_change(match.start(), game.created)
                game = replace(game, seq=first.seq, status=first.status, vacant=first.vacant, state=first.state)
                updates.append(first.update)
            with suppress(Conflict):  # The code is taken: draw another.
                await self._store.create(game, updates)
                metrics.GAMES_CREATED.inc()
                log.info("game %s: created, %s for %d", game.code, request.ruleset, len(request.seats))
                return game

    @contextmanager
    def acquire(self, code: str, linger_seconds: float = 0) -> Iterator[Room]:
        """Keeps a room awake for the length of the block, and `linger_seconds` more."""
        if not is_code(code):
            raise refusals.unknown_game()
        awake = self._awake.get(code) or self._wake(code)
        awake.users += 1
        try:
            yield awake.room
        finally:
            awake.users -= 1
            if linger_seconds and awake.room.was_loaded:
                if awake.linger:
                    awake.linger.cancel()
                awake.linger = asyncio.get_running_loop().call_later(linger_seconds, self._stop_lingering, awake)
            self._sleep_if_unused(awake)

    def computer_games(self) -> int:
        """How many awake games have only computers playing."""
        return sum(bool(each.room.match and each.room.match.only_computers_play()) for each in self._awake.values())

    async def follow_other_servers(self) -> None:
        """Runs for ever, bringing awake rooms up to date with what other servers store."""
        missed_some = False
        while True:
            try:
                changed = None if missed_some else await self._store.wait_for_changes()
                await self._catch_up(set(self._awake) if changed is None else changed & self._awake.keys())
                missed_some = False
            except Exception as error:
                if not isinstance(error, Unavailable):
                    log.exception("fault while following other servers")
                missed_some = True
                await asyncio.sleep(RETRY_SECONDS)

    def close(self) -> None:
        for awake in self._awake.values():
            if awake.computer_task:
                awake.computer_task.cancel()

    async def _catch_up(self, codes: set[str]) -> None:
        summaries = await self._store.summaries(codes) if codes else {}
        rooms = [self._awake[code].room for code in codes if code in self._awake]
        behind = [room for room in rooms if room.is_behind(summaries.get(room.code))]
        # A room that fails has logged it or told its audience, and tries again by itself.
        await asyncio.gather(*(room.catch_up(summaries.get(room.code)) for room in behind), return_exceptions=True)

    def _wake(self, code: str) -> _Awake:
        awake = self._awake[code] = _Awake(
            Room(code, self._store, on_change=partial(self._start_computers_if_needed, code))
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

    def _stop_lingering(self, awake: _Awake) -> None:
        awake.linger = None
        self._sleep_if_unused(awake)

    def _sleep_if_unused(self, awake: _Awake) -> None:
        if awake.users or awake.linger:
            return
        if awake.computer_task:
            awake.computer_task.cancel()
        del self._awake[awake.room.code]
        metrics.GAMES_AWAKE.dec()
