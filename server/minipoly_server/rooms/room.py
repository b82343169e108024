"""One game in memory: its changes happen one at a time, and each is stored before anyone hears of it."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Sequence

from pydantic import TypeAdapter

from minipoly_server import metrics
from minipoly_server.costs.account import current_account
from minipoly_server.matches import actions, joining, upkeep
from minipoly_server.matches.hosting import NO_SEAT
from minipoly_server.matches.match import Match
from minipoly_server.matches.upkeep import Move
from minipoly_server.rooms import refusals
from minipoly_server.rooms.attendance import Attendance
from minipoly_server.rooms.audience import Audience
from minipoly_server.rooms.charges import charge_for_update
from minipoly_server.rooms.listener import Listener
from minipoly_server.rooms.log import RecentEvents
from minipoly_server.rules.frozen import mutable_copy
from minipoly_server.storage.store import Change, Conflict, Store, Summary, Unavailable, each_update
from minipoly_shared.actions import Action
from minipoly_shared.controls import Controls
from minipoly_shared.errors import Refusal
from minipoly_shared.events import Event
from minipoly_shared.games import Asked, Join, Joined
from minipoly_shared.messages import Snapshot
from minipoly_shared.state import Status

MOST_ATTEMPTS = 100  # A change is tried again each time that another server stores one first.
FEATURES = ["controls", "hosted"]

_SNAPSHOT = TypeAdapter(Snapshot)

log = logging.getLogger(__name__)


class Room:
    """Every method raises only Refusal.

    The match is changed in place before it is stored, so it is read only under the lock. Whenever it may differ
    from the store it is thrown away, to be loaded again.
    """

    def __init__(self, code: str, store: Store, attendance: Attendance, on_change: Callable[[], None]) -> None:
        """`on_change` is called when the match has changed or been thrown away."""
        self.code = code
        self.audience = Audience(code, store, on_stale_controls=self._refresh_controls_soon)
        self.match: Match | None = None
        self.size = 0  # Of its stored config and board, in bytes. In memory they take up to ten times as much.
        self._store = store
        self._attendance = attendance
        self._on_change = on_change
        self._lock = asyncio.Lock()
        self._announced: int | None = None  # The last update that the audience has had.
        self._outage_logged = False  # Since the last update that this room stored.
        self._recent = RecentEvents(code, store)
        self._controls_refresh: asyncio.Task[None] | None = None

    async def seat_of(self, token: str | None) -> int | None:
        """Refuses an unknown game, then a wrong token. Without a token there is no seat."""
        async with self._lock:
            if self.match is None or (token is not None and self.match.seat_of(token) is None):
                await self._latest()
            assert self.match
            if token is None:
                return None
            self._attendance.note_seen(self.match, [seat := _seat(self.match, token)])
            return seat

    async def snapshot(self, token: str | None, url: str) -> Snapshot:
        async with self._lock:
            return await self._snapshot(await self._latest(), token, url)

    async def controls(self, token: str) -> Controls:
        async with self._lock:
            match = await self._latest()
            self._attendance.note_uses_controls(match, seat := _seat(match, token))
            return self.audience.controls.controls_of(match, seat)

    async def connect(self, listener: Listener, url: str, make_space: Callable[[Audience, int | None], None]) -> None:
        """Sends a listener the snapshot, and from then on every update. `make_space` may refuse it."""
        async with self._lock:
            match = await self._latest()
            snapshot = await self._snapshot(match, listener.token, url)
            seat = None if listener.token is None else _seat(match, listener.token)
            make_space(self.audience, seat)
            listener.seat = seat
            listener.send(_SNAPSHOT.dump_json(snapshot))
            if listener.wants_controls:
                self._attendance.note_uses_controls(match, seat)
                self.audience.controls.add(listener, match)
            self.audience.add(listener)

    def disconnect(self, listener: Listener) -> None:
        self._note_connected()
        self.audience.remove(listener)

    def close(self) -> None:
        """Ends the reference cycle through the audience, so that the room is freed without a garbage collection."""
        self.audience.controls.close()

    async def join(self, request: Join, member_ids: Sequence[int] = ()) -> Joined | Asked:
        """`member_ids` are the joiner's in the game's club."""
        token = request.token or secrets.token_urlsafe(24)
        origin = current_account().alias
        reply: Joined | Asked | None = None

        def take_seat(match: Match) -> list[Event]:
            nonlocal reply
            reply, events = joining.join(match, request, token, time.time(), member_ids, origin)
            return events

        await self.change(take_seat)
        assert reply
        return reply

    async def act(self, token: str | None, action: Action) -> actions.Outcome:
        """A spectator has no token."""
        outcome = actions.Outcome(0, [])

        def apply(match: Match) -> list[Event]:
            nonlocal outcome
            outcome = actions.apply(match, None if token is None else _seat(match, token), action, time.time())
            return outcome.events

        await self.change(apply)
        return outcome

    async def change(self, move: Move) -> None:
        """Makes, stores and announces one update. If another server stores one first, the move is tried again."""
        began = time.perf_counter()
        async with self._lock:
            for _ in range(MOST_ATTEMPTS):
                match = self.match or await self._latest()
                next_game = match.progress.next_game
                try:
                    events = self._attempt(move, match)
                except Refusal:
                    # The sender may know, through another server, of an update that this one has not seen.
                    if self.match is None or await self._latest() is match:
                        raise
                    continue
                if not events:
                    return
                if await self._commit(match, events, next_game):
                    metrics.MOVES.inc()
                    metrics.MOVE_SECONDS.observe(time.perf_counter() - began)
                    return
            raise refusals.unavailable()

    async def refresh(self) -> Match:
        """Catches up with whatever another server, or a write that seemed to fail, has stored."""
        async with self._lock:
            return await self._latest()

    async def catch_up(self, summary: Summary | None, latest: Change | None) -> None:
        """Like `refresh`, for a caller that has just read the game's summary and then its latest change."""
        async with self._lock:
            # Once a game has started its config is fixed, so the next change is all that the room needs.
            if (match := self.match) and latest and latest.seq == match.seq + 1 and match.stored_status != "waiting":
                try:
                    match.resume_from(latest)
                    self.audience.broadcast(latest.update)
                    self._follow(match)
                except Exception as error:
                    self._discard()
                    raise self._as_refusal(error) from None
            elif self.is_behind(summary):
                await self._latest(summary)

    def is_behind(self, summary: Summary | None) -> bool:
        """Notes who is connected elsewhere, and says whether the store has moved on or lost the game."""
        if summary:
            self._note_connected()
            self.audience.set_elsewhere(summary.elsewhere)
        return summary is None or summary.seq > (self._announced or 0)

    def _attempt(self, move: Move, match: Match) -> list[Event]:
        try:
            return upkeep.play(self._attended(match), move, time.time())
        except Refusal:
            raise
        except Exception:
            self._discard()
            raise refusals.fault(self.code) from None

    async def _commit(self, match: Match, events: list[Event], next_game: str | None) -> bool:
        """Returns False if another writer was first. `next_game` is the rematch from before this change, if any."""
        status_before = match.stored_status
        try:
            charge_for_update(match, events)
            change = match.make_change(events, time.time())
            if change.rematch and next_game and await self._store.summaries([next_game]):
                change.rematch = None  # It has not expired, so it needs no creating again.
            if change.rematch:
                change.rematch.creator = current_account().address
                with current_account().new_game():
                    await self._store.append(change)
            else:
                await self._store.append(change)
        except BaseException as error:
            self._discard()
            if isinstance(error, Conflict):
                return False
            raise self._as_refusal(error) from None
        self._outage_logged = False
        self.audience.broadcast(change.update)
        if events[0]["kind"] != "choice":
            self.audience.follow_seats(match)
        self._adopt(match)
        self.audience.controls.after_update(match, events)
        if change.rematch or change.status != status_before:
            _log_milestone(change, match, status_before)
        return True

    async def _latest(self, summary: Summary | None = None) -> Match:
        try:
            summary = summary or (await self._store.summaries([self.code])).get(self.code)
            if self.is_behind(summary) or self.match is None:
                return await self._load()
        except Exception as error:
            if self.match:
                self._discard()
            raise self._as_refusal(error) from None
        return self._attended(self.match)

    def _attended(self, match: Match) -> Match:
        """Brings the match up to date with what this server has seen since its last update."""
        self._note_connected()
        self._attendance.apply(match)
        return match

    def _note_connected(self) -> None:
        if self.match and self.match.progress.hosting:
            self._attendance.note_seen(self.match, self.audience.connected_seats())

    async def _load(self) -> Match:
        """Reads one row, however long the game has run, and any updates that the audience has missed."""
        game = await self._store.load(self.code)
        if game is None:
            self.audience.close_all(refusals.deleted())
            raise refusals.unknown_game()
        self.size = len(game.config) + len(game.board)
        # The board must be parsed, unless the match that this one replaces still holds it.
        match = Match(game) if self.match else await current_account().in_thread(Match, game)
        self._recent = RecentEvents(self.code, self._store)  # After a failover the database may be at an older update.
        if self._announced is not None and self._announced < game.seq:
            async for update in each_update(self._store, self.code, self._announced, game.seq):
                self.audience.broadcast(update)
                self._announced += 1  # In case reading the next page fails.
        self._follow(match)
        return match

    def _follow(self, match: Match) -> None:
        """Adopts a match that this room has not made itself, so any seat or control may have changed."""
        self._adopt(match)
        self.audience.follow_seats(self._attended(match))
        self.audience.controls.send_changes(match)

    def _adopt(self, match: Match) -> None:
        """Takes a match that is the same as the stored one, once the audience has had its updates."""
        self.match, self._announced = match, match.seq
        self._on_change()

    def _discard(self) -> None:
        self.match = None
        self._on_change()

    def _refresh_controls_soon(self) -> None:
        if self._controls_refresh is None:
            self._controls_refresh = asyncio.create_task(self._refresh_controls())

    async def _refresh_controls(self) -> None:
        async with self._lock:
            self._controls_refresh = None
            if self.match:  # Otherwise they are sent when it has been loaded again.
                self.audience.controls.note_connected(self.match, self.audience.connected_seats())
                self.audience.controls.send_changes(self._attended(self.match))

    def _as_refusal(self, error: BaseException) -> BaseException:
        """Logs a failure, and returns what to raise in its place. A cancellation is returned as it is."""
        if isinstance(error, Unavailable):
            if not self._outage_logged:
                log.warning("game %s: the database is unavailable: %s", self.code, error)
            self._outage_logged = True
            return refusals.unavailable()
        if isinstance(error, Refusal) or not isinstance(error, Exception):
            return error
        return refusals.fault(self.code)

    async def _snapshot(self, match: Match, token: str | None, url: str) -> Snapshot:
        seat = None if token is None else _seat(match, token)
        try:
            events, earlier = await self._recent.up_to(match.seq)
        except Exception as error:
            raise self._as_refusal(error) from None
        return Snapshot(
            seq=match.seq,
            seat=None if seat == NO_SEAT else seat,
            now=time.time(),
            game=match.describe(url),
            board=match.board,
            state=mutable_copy(match.state()),
            events=events,
            features=FEATURES,
            earlier=earlier,
        )


def _seat(match: Match, token: str) -> int:
    seat = match.seat_of(token)
    if seat is None:
        raise refusals.bad_token()
    return seat


def _log_milestone(change: Change, match: Match, status_before: Status) -> None:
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
