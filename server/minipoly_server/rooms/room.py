"""One awake game: its changes happen one at a time, and each is stored before anyone hears of it."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TypeAlias

from pydantic import TypeAdapter

from minipoly_server import metrics
from minipoly_server.rooms import refusals
from minipoly_server.rooms.audience import Audience, Listener
from minipoly_server.rooms.match import Match
from minipoly_server.rooms.recent import Recent
from minipoly_server.storage.store import Change, Conflict, Store, Summary, Unavailable
from minipoly_shared.actions import Action, Rematch
from minipoly_shared.errors import Refusal
from minipoly_shared.events import Event
from minipoly_shared.games import Join, Joined
from minipoly_shared.messages import Snapshot
from minipoly_shared.state import Status

MOST_ATTEMPTS = 100  # Each lost race is another server's success, so one is seldom lost twice.

SNAPSHOT = TypeAdapter(Snapshot)

Move: TypeAlias = Callable[[Match], list[Event]]
"""Changes a match and returns the events, or returns none if there is nothing to do, or raises a Refusal."""

log = logging.getLogger(__name__)


class Room:
    """Every method raises only Refusal.

    The match is changed in place before it is stored, so it is read only under the lock. Whenever it may differ
    from the store it is thrown away, to be loaded again.
    """

    def __init__(self, code: str, store: Store, on_change: Callable[[], None]) -> None:
        """`on_change` is called when the match has changed or been thrown away."""
        self.code = code
        self.audience = Audience(code, store)
        self.match: Match | None = None
        self._store = store
        self._on_change = on_change
        self._lock = asyncio.Lock()
        self._announced: int | None = None  # The last update that the audience has had.
        self._outage_logged = False  # Since the last update that this room stored.
        self._recent = Recent(code, store)

    @property
    def was_loaded(self) -> bool:
        return self._announced is not None

    async def seat_of(self, token: str | None) -> int | None:
        """Refuses an unknown game, then a wrong token. Without a token there is no seat."""
        async with self._lock:
            if self.match is None or (token is not None and self.match.seat_of(token) is None):
                await self._latest()
            assert self.match
            return None if token is None else _seat(self.match, token)

    async def snapshot(self, token: str | None, url: str) -> Snapshot:
        async with self._lock:
            return await self._snapshot(token, url)

    async def admit(self, listener: Listener, url: str, make_space: Callable[[Audience, int | None], None]) -> None:
        """Sends a listener the snapshot, and from then on every update, unless `make_space` for its seat refuses."""
        async with self._lock:
            snapshot = await self._snapshot(listener.token, url)
            make_space(self.audience, snapshot.seat)
            listener.seat = snapshot.seat
            listener.send(SNAPSHOT.dump_json(snapshot))
            self.audience.add(listener)

    async def join(self, request: Join) -> Joined:
        token = request.token or secrets.token_urlsafe(24)
        seat = None

        def take_seat(match: Match) -> list[Event]:
            nonlocal seat
            events = match.join(request.name, token, request.entropy) if match.seat_of(token) is None else []
            seat = match.seat_of(token)
            return events

        await self.change(take_seat)
        assert seat is not None
        return Joined(seat, token)

    def act(self, token: str, action: Action) -> Awaitable[int]:
        return self.change(lambda match: match.act(_seat(match, token), action, time.time()))

    async def rematch(self, token: str, action: Rematch, charge: Callable[[], AbstractContextManager[None]]) -> int:
        """Like `act`, within `charge` if it makes a game. If nobody joined in time, asking again brings it back."""
        code = (await self.refresh()).next_game
        try:
            expired = [code] if code and not await self._store.summaries([code]) else []
        except Unavailable as error:
            raise self._explained(error) from None

        def ask(match: Match) -> list[Event]:
            events = match.act(_seat(match, token), action, time.time())
            if expired:  # Only once: if this write loses a race, the winner may have brought it back.
                match.make_sequel(expired.pop(), time.time())
            return events

        with charge() if expired or not code else nullcontext():
            return await self.change(ask)

    async def change(self, move: Move) -> int:
        """Makes, stores and announces one update, and returns its number."""
        began = time.perf_counter()
        async with self._lock:
            for _ in range(MOST_ATTEMPTS):
                match = self.match or await self._latest()
                try:
                    events = self._attempt(move, match)
                except Refusal:
                    # The sender may know, through another server, of an update that this one has not seen.
                    if self.match is None or await self._latest() is match:
                        raise
                    continue
                if not events:
                    return match.seq
                if await self._commit(match, events):
                    metrics.MOVES.count(time.perf_counter() - began)
                    return match.seq
            raise refusals.unavailable()

    async def refresh(self) -> Match:
        """Catches up with whatever another server, or a write that seemed to fail, has stored."""
        async with self._lock:
            return await self._latest()

    async def catch_up(self, summary: Summary | None) -> None:
        """Like `refresh`, for one who has just read the summary."""
        async with self._lock:
            if self.is_behind(summary):
                await self._latest(summary)

    def is_behind(self, summary: Summary | None) -> bool:
        """Notes who is connected elsewhere, and says whether the store has moved on or lost the game."""
        if summary:
            self.audience.set_elsewhere(summary.elsewhere)
        return summary is None or summary.seq > (self._announced or 0)

    def _attempt(self, move: Move, match: Match) -> list[Event]:
        try:
            return move(match)
        except Refusal:
            raise
        except Exception:
            self._discard()
            raise refusals.fault(self.code) from None

    async def _commit(self, match: Match, events: list[Event]) -> bool:
        """Returns False if another writer was first."""
        status_before = match.sealed_status
        try:
            change = match.seal(events, time.time())
            await self._store.append(change)
        except BaseException as error:
            self._discard()
            if isinstance(error, Conflict):
                return False
            raise self._explained(error) from None
        self._outage_logged = False
        self.audience.broadcast(change.update)
        self._caught_up(match)
        if change.status == "waiting":  # Only then can someone leave.
            self.audience.dismiss_unseated(match.seat_of)
        if change.rematch or change.status != status_before:
            _note(change, match, status_before)
        return True

    async def _latest(self, summary: Summary | None = None) -> Match:
        try:
            summary = summary or (await self._store.summaries([self.code])).get(self.code)
            if self.is_behind(summary) or self.match is None:
                return await self._load()
        except Exception as error:
            if self.match:
                self._discard()
            raise self._explained(error) from None
        return self.match

    async def _load(self) -> Match:
        """Reads one row, however long the game has run, and any updates that the audience has missed."""
        game = await self._store.load(self.code)
        if game is None:
            self.audience.dismiss_all(refusals.unknown_game())
            raise refusals.unknown_game()
        match = Match(game)
        self._recent = Recent(self.code, self._store)  # The database may have gone back, as after a failover.
        if self._announced is not None and self._announced < game.seq:
            for update in await self._store.updates(self.code, self._announced, game.seq - self._announced):
                self.audience.broadcast(update)
        self._caught_up(match)
        self.audience.dismiss_unseated(match.seat_of)
        return match

    def _caught_up(self, match: Match) -> None:
        self.match, self._announced = match, match.seq
        self._on_change()

    def _discard(self) -> None:
        self.match = None
        self._on_change()

    def _explained(self, error: BaseException) -> BaseException:
        if isinstance(error, Unavailable):
            if not self._outage_logged:
                log.warning("game %s: the database is unavailable: %s", self.code, error)
            self._outage_logged = True
            return refusals.unavailable()
        if isinstance(error, Refusal) or not isinstance(error, Exception):
            return error
        return refusals.fault(self.code)

    async def _snapshot(self, token: str | None, url: str) -> Snapshot:
        match = await self._latest()
        seat = None if token is None else _seat(match, token)
        try:
            events = await self._recent.up_to(match.seq)
        except Exception as error:
            raise self._explained(error) from None
        return Snapshot(
            seq=match.seq,
            seat=seat,
            now=time.time(),
            game=match.describe(url),
            board=match.board,
            state=match.state(),
            events=events,
        )


def _seat(match: Match, token: str) -> int:
    seat = match.seat_of(token)
    if seat is None:
        raise refusals.bad_token()
    return seat


def _note(change: Change, match: Match, status_before: Status) -> None:
    """Counts and logs a rematch, a start or an end."""
    if change.rematch:
        metrics.GAMES_CREATED.inc()
        log.info("game %s: created, as the rematch of %s", change.rematch.code, change.code)
        return
    table = match.game.table
    if status_before == "waiting":
        log.info("game %s: started, with %d players", change.code, len(table.players))
    if table.result:
        metrics.GAMES_FINISHED.inc()
        log.info("game %s: finished, by %s", change.code, table.result.reason)
