"""One game as this client sees it, with no seat, one, or several at one keyboard."""

import asyncio
import time
from collections import deque
from contextlib import aclosing, suppress
from dataclasses import dataclass
from typing import Self, TypeAlias

from minipoly_client import seats
from minipoly_client.api import Api
from minipoly_client.connection import Connection, Frame, Offline
from minipoly_client.links import Link
from minipoly_client.seats import SavedGame
from minipoly_client.trouble import MISHAPS, Trouble
from minipoly_shared.actions import Action, Autopilot, Choose, Hurry
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event
from minipoly_shared.games import Ruleset
from minipoly_shared.menu import Args, Menu, Option, UnknownField
from minipoly_shared.messages import Error, Presence, Snapshot, Update
from minipoly_shared.state import Player

LOG_LENGTH = 500
MOST_CAUGHT_UP = 100  # Updates. After a longer absence the snapshot's latest events will do.


@dataclass(frozen=True, slots=True)
class Changed:
    """The view has a new state, reached by `events`. `connected` marks the first after each (re)connection."""

    events: list[Event]
    connected: bool = False


News: TypeAlias = Changed | Presence | Offline | Error


class Left(Trouble):
    """The player gave up their seat before the start, so there is nothing more to see."""


def known_options(menu: Menu) -> list[Option]:
    """The options to show: all but those with a field from a later version."""
    return [each for each in menu.options if not any(isinstance(field, UnknownField) for field in each.fields)]


class View:
    """Connects within `async with`. Its attributes change only in `next`, so they always match the news."""

    def __init__(self, link: Link, ruleset: Ruleset, snapshot: Snapshot, saved: SavedGame | None = None) -> None:
        self.link = link
        self.ruleset = ruleset
        self.saved = saved
        self.game, self.board, self.state = snapshot.game, snapshot.board, snapshot.state
        self.presence: Presence | None = None
        self.online = False
        self.log: deque[Event] = deque(maxlen=LOG_LENGTH)
        self._clock_error = snapshot.now - time.time()
        self._tokens = {seat.seat: seat.token for seat in saved.seats if seat.seat is not None} if saved else {}
        self._connections = {seat: Connection(link, token) for seat, token in self._tokens.items()}
        self._inbox: asyncio.Queue[Frame | Exception] = asyncio.Queue()
        self._readers: list[asyncio.Task[None]] = []
        self._answered: str | None = None

    async def __aenter__(self) -> Self:
        first, *others = list(self._connections.values()) or [Connection(self.link)]
        self._readers = [asyncio.create_task(self._read(each, leads=each is first)) for each in (first, *others)]
        return self

    async def __aexit__(self, *_: object) -> None:
        for reader in self._readers:
            reader.cancel()
        await asyncio.wait(self._readers)

    async def next(self) -> News:
        """Waits for news and takes it in. Safe to cancel. Raises Trouble or a Refusal if the game is gone."""
        match frame := await self._inbox.get():
            case Exception():
                raise self._ended(frame)
            case Snapshot() | Update():
                return self._take_in(frame)
            case Presence():
                self.presence = frame
            case Offline():
                self.online, self.presence = False, None
            case Error() if frame.menu == self._answered:
                self._answered = None
        return frame

    # How things stand.

    @property
    def seats(self) -> list[int]:
        """The seats played here: none for a spectator."""
        return list(self._tokens)

    @property
    def mine(self) -> list[Player]:
        return [player for player in self.state.players if player.seat in self._tokens]

    @property
    def my_menu(self) -> Menu | None:
        """The menu that waits for someone here: not one that is answered, or left to the autopilot."""
        menu = self.state.menu
        if menu and menu.id != self._answered and any(me.seat == menu.seat and not me.autopilot for me in self.mine):
            return menu
        return None

    @property
    def on_autopilot(self) -> list[Player]:
        """Those here whose seat the computer is playing."""
        return [me for me in self.mine if me.autopilot and not me.out and self.state.status == "playing"]

    @property
    def seconds_left(self) -> float | None:
        """Until the standing menu's deadline, by the server's clock: 0 once it is past, None if it has none."""
        menu = self.state.menu
        if not menu or menu.deadline is None:
            return None
        # The clocks are compared through a frame that took time to arrive, which adds that time to every deadline.
        return max(0, min(menu.deadline - time.time() - self._clock_error, self.game.turn_seconds))

    @property
    def can_hurry(self) -> bool:
        menu = self.state.menu
        waiting = menu is not None and menu.seat not in self._tokens and any(not me.out for me in self.mine)
        return waiting and self.seconds_left == 0

    @property
    def can_start(self) -> bool:
        enough = len(self.state.players) >= self.ruleset.min_players
        return self.state.status == "waiting" and bool(self._tokens) and enough

    @property
    def can_resume(self) -> bool:
        """Whether someone here has a seat to come back to."""
        return bool(self._tokens) and self.state.status != "finished"

    @property
    def free_seats(self) -> int:
        return len(self.game.seats) - len(self.state.players) if self.state.status == "waiting" else 0

    @property
    def keys(self) -> dict[str, str]:
        """The seat key of each player here, by name."""
        return {me.name: seats.seat_key(self._tokens[me.seat]) for me in self.mine}

    # What a player can do. A refusal comes back as an Error from `next`.

    def choose(self, menu: Menu, option: str, args: Args | None = None) -> None:
        """Answers the menu, unless it is no longer the one that waits."""
        if (standing := self.my_menu) and standing.id == menu.id:
            self._answered = menu.id
            self._connections[menu.seat].send(Choose(menu=menu.id, option=option, args=dict(args) if args else None))

    def act(self, action: Action) -> None:
        """Sends Chat, Start, Resign or the like as the player here: of several, the one who is to decide."""
        if not self._tokens:
            raise Trouble("You are watching: only a player can do that.")
        menu = self.state.menu
        still_in = [me.seat for me in self.mine if not me.out] or self.seats
        self._connections[menu.seat if menu and menu.seat in self._tokens else still_in[0]].send(action)

    def hurry(self) -> None:
        if not self.state.menu:
            raise Trouble("There is nobody to hurry.")
        self.act(Hurry(menu=self.state.menu.id))

    def take_back(self) -> None:
        """Turns the autopilot off for every seat here."""
        for me in self.on_autopilot:
            self._connections[me.seat].send(Autopilot(on=False))

    async def _read(self, connection: Connection, *, leads: bool) -> None:
        """Every socket gets the same updates, so all but the first report only their own refusals."""
        seq = None
        try:
            async with aclosing(connection.frames()) as frames:
                async for frame in frames:
                    if leads and isinstance(frame, Snapshot) and seq is not None:
                        frame.events = await self._missed(seq, frame)
                    if isinstance(frame, Snapshot | Update):
                        seq = frame.seq
                    if leads or isinstance(frame, Error):
                        self._inbox.put_nowait(frame)
        except Exception as error:
            self._inbox.put_nowait(error)

    async def _missed(self, seen: int, snapshot: Snapshot) -> list[Event]:
        if snapshot.seq <= seen:
            return []
        if snapshot.seq - seen <= MOST_CAUGHT_UP:
            with suppress(*MISHAPS):
                page, _ = await Api(self.link.server).record_page(self.link.code, seen)
                return [event for update in page.updates if update.seq <= snapshot.seq for event in update.events]
        return snapshot.events

    def _take_in(self, frame: Snapshot | Update) -> Changed:
        self.state = frame.state
        if isinstance(frame, Snapshot):
            self.game, self.online = frame.game, True
            self._clock_error = frame.now - time.time()
        self.log.extend(frame.events)
        if self.saved and not self.saved.finished and self.state.status == "finished":
            self.saved.finished = True
            with suppress(Trouble):  # It only tidies the list of games to resume.
                seats.keep(self.saved)
        return Changed(frame.events, connected=isinstance(frame, Snapshot))

    def _ended(self, error: Exception) -> Exception:
        if self.saved and isinstance(error, Refusal) and error.code == ErrorCode.BAD_TOKEN and not self.mine:
            seats.forget(self.saved)
            return Left("You have left the table.")
        return error
