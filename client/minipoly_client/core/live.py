"""A game that this client is connected to, with no seat, one, or several at one keyboard."""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

from minipoly_client.core.descriptions import Invitation
from minipoly_client.core.table import SeatControl, Table
from minipoly_client.errors import ClientError
from minipoly_client.net.api import USER_ERRORS, Api, is_refusal
from minipoly_client.net.connection import Connection, Frame, Offline
from minipoly_client.net.links import Link
from minipoly_client.saved import seats
from minipoly_client.saved.seats import SavedGame
from minipoly_client.text import render, say, tr
from minipoly_shared.actions import Action, Autopilot, Chat, Choose, UseControl
from minipoly_shared.controls import Control, Controls
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event
from minipoly_shared.games import Ruleset
from minipoly_shared.menu import Args, Menu
from minipoly_shared.messages import Done, Error, Presence, Snapshot, Update
from minipoly_shared.text import InvalidValue, checked_chat, look_alike
from minipoly_shared.wire import fields_of

MOST_CAUGHT_UP = 100  # Updates. After a longer absence the snapshot's latest events will do.

# A server of the first release lists no controls, but a player who was hurried there must still get their seat back.
_TAKE_BACK = Controls(controls=[Control(id="take_back", label=tr("Take my seat back"), urgent=True, shortcut="a")])


@dataclass(frozen=True, slots=True)
class Changed:
    """The table has a new state, reached by `events`. `connected` marks the first after each (re)connection.

    With `afresh` the events do not follow on from the earlier ones, and the log has begun again with them.
    """

    events: list[Event]
    connected: bool = False
    afresh: bool = False


News: TypeAlias = Changed | Controls | Presence | Offline | SeatControl | Refusal
"""A SeatControl is one that was used here, and has now taken effect."""


@dataclass(frozen=True, slots=True)
class Found:
    """A game that exists, and the seats in it that this computer has saved."""

    link: Link
    ruleset: Ruleset
    snapshot: Snapshot
    invitation: Callable[[], Invitation]  # A tunnel's link can change at any time.
    saved: list[SavedGame]

    @property
    def has_free_seat(self) -> bool:
        game = self.snapshot.game
        return game.status == "waiting" and any(seat.name is None for seat in game.seats)

    def saved_as(self, name: str) -> SavedGame | None:
        return next((each for each in self.saved if any(look_alike(seat.name, name) for seat in each.seats)), None)


class Left(ClientError):
    """The last seat here was given up, so there is nothing more to see."""


class LiveGame:
    """Connects within `async with`. `table` changes in `next`, so that it always matches the news."""

    def __init__(self, found: Found, saved: SavedGame | None = None, *, controls: bool) -> None:
        link, snapshot = found.link, found.snapshot
        self.link, self._invitation, self.saved = link, found.invitation, saved
        self.has_controls = controls and "controls" in snapshot.features
        self.log: list[Event] = []  # A bot, which has no controls, keeps none.
        self.earlier: str | None = None  # The server's cursor for what came before the log, if anything did.
        self.chat_name: str | None = None  # A spectator's.
        self.refused_line = ""  # Of chat, if the latest refusal was for one.
        self._lines_sent: dict[str, str] = {}  # Those of chat that are not yet answered, by their keys.
        self._keeps_log = controls
        self.actions_sent = 0
        self.pending: dict[str, SeatControl] = {}  # Those that were used and are not yet answered, by their keys.
        self._drafts: dict[tuple[int, str], dict[str, Any]] = {}
        self._automatic: set[str] = set()  # The keys of those that were sent unasked.
        self._tokens = {seat.seat: seat.token for seat in saved.seats if seat.seat is not None} if saved else {}
        self._connections: dict[int | None, Connection] = {
            seat: Connection(link, token, controls=controls) for seat, token in self._tokens.items()
        } or {None: Connection(link, controls=controls)}
        self.table = Table(game=snapshot.game, board=snapshot.board, state=snapshot.state, ruleset=found.ruleset)
        self.table = replace(self.table, seats=list(self._tokens), clock_error=snapshot.now - time.time())
        self._seq = snapshot.seq
        self._answered: str | None = None

    async def __aenter__(self) -> Self:
        self._inbox: asyncio.Queue[tuple[int | None, Frame | Exception]] = asyncio.Queue()
        self._queued_seq: int | None = None
        self.log.clear()
        self._needs_snapshot, self._one_frame_at_a_time = True, asyncio.Lock()
        self._readers = [asyncio.create_task(self._read(seat)) for seat in self._connections]
        return self

    async def __aexit__(self, *_: object) -> None:
        for reader in self._readers:
            reader.cancel()
        await asyncio.wait(self._readers)

    async def next(self) -> News:
        """Waits for news and takes it in. Safe to cancel. Raises a ClientError or a Refusal if the game is gone."""
        while (news := self._take_in(*await self._inbox.get())) is None:
            pass
        return news

    @property
    def invitation(self) -> Invitation:
        return self._invitation()

    @property
    def my_menu(self) -> Menu | None:
        """The menu that waits for someone here, unless it has been answered."""
        menu = self.table.own_menu
        return menu if menu and menu.id != self._answered else None

    @property
    def seat_keys(self) -> list[str]:
        """A line for each person here, and one on what a key is for."""
        keys = [(me, seats.seat_key(self._tokens[me.seat])) for me in self.table.mine]
        return [
            *(tr("The seat key of {player}: {key}", player=me, key=key) for me, key in keys),
            tr("Whoever has it can play the seat. Type it into the game's page, or use: minipoly join LINK --key KEY"),
        ]

    @property
    def how_to_resume(self) -> str:
        if self.invitation.is_temporary:
            return tr(
                "Your seat is saved, and so is the game: `minipoly host --internet` continues it, with a new link."
            )
        if self.saved and self.saved.hosting:
            return tr("Your seat is saved, and so is the game: `minipoly host` continues it, with the same link.")
        return tr("Your seat is saved, and so is the game: `minipoly resume` continues it.")

    async def fetch_controls(self) -> None:
        """Brings the controls up to date, for a caller that cannot wait for the frame that follows an update."""
        for seat, token in self._tokens.items() if self.has_controls else ():
            with suppress(*USER_ERRORS):  # The socket reports an outage.
                self._take_in(seat, await Api(self.link.server).controls(self.link.code, token))

    async def fetch_earlier(self) -> list[Event]:
        """Adds the page of events that came before the log, and returns it."""
        if not (cursor := self.earlier):
            return []
        page = await Api(self.link.server).log_page(self.link.code, cursor)
        if cursor != self.earlier:
            return []
        self.log[:0], self.earlier = page.events, page.earlier
        return page.events

    # What a player can do. A refusal comes back from `next`.

    def choose(self, menu: Menu, option: str, args: Args | None = None) -> None:
        """Answers the menu, unless it is no longer the one that waits."""
        if (standing := self.my_menu) and standing.id == menu.id:
            self._answered = menu.id
            self.send(Choose(menu=menu.id, option=option, args=dict(args) if args else None), menu.seat)

    def use(self, control: SeatControl, args: Args | None = None) -> None:
        if not self.has_controls:
            self.take_back(control.seat)
        elif control not in self.pending.values():
            self.pending[key := _new_key()] = control
            action = UseControl(id=control.id, args=dict(args) if args else None, seq=self._seq, key=key)
            self.send(action, control.seat)

    def draft(self, seat: int, form_id: str) -> dict[str, Any]:
        """The values to start a form with, to be changed in place. An offer's are kept until it has been made."""
        return self._drafts.setdefault((seat, form_id), {}) if form_id.startswith("offer:") else {}

    def chat(self, typed: str) -> None:
        try:
            self.send(Chat(text=checked_chat(typed), name=self.chat_name, key=(key := _new_key())))
        except InvalidValue as error:
            raise ClientError(say(error.text), "text") from None
        if self.has_controls:  # The first release's server answers no key.
            self._lines_sent[key] = typed

    def take_back(self, seat: int | None = None) -> None:
        """Turns the autopilot off for that seat, or else for every seat here."""
        for me in (each for each in self.table.on_autopilot if seat in (None, each.seat)):
            control = UseControl(id="take_back", seq=self._seq, key=_new_key())
            self.send(control if self.has_controls else Autopilot(on=False), me.seat)

    def send(self, action: Action, seat: int | None = None) -> None:
        """Sends as that seat, or else as whoever most likely holds the keyboard."""
        if self.table.mine:
            seat = self.table.speakers[0].seat if seat is None else seat
        elif not (isinstance(action, Chat) and self.table.can_chat):
            raise ClientError(tr("You are watching: only a player can do that."))
        self._connections[seat].send(action)
        self.actions_sent += 1

    # Receiving.

    async def _read(self, seat: int | None) -> None:
        try:
            async with aclosing(self._connections[seat].frames()) as frames:
                async for frame in frames:
                    async with self._one_frame_at_a_time:
                        if await self._is_news(frame):
                            self._inbox.put_nowait((seat, frame))
        except Exception as error:
            self._inbox.put_nowait((seat, error))

    async def _is_news(self, frame: Frame) -> bool:
        """Each seat's socket repeats every update, which counts only where it arrives first."""
        seen = self._queued_seq
        if isinstance(frame, Snapshot | Update):
            if frame.seq <= (seen or 0) and not (isinstance(frame, Snapshot) and self._needs_snapshot):
                return False
            if isinstance(frame, Snapshot):
                if seen is None:
                    frame.events += _remarks_on_arrival(frame)
                elif (missed := await self._missed(seen, frame)) is not None:
                    frame.events, frame.earlier = missed, None
                self._needs_snapshot = False
            self._queued_seq = frame.seq
        self._needs_snapshot |= isinstance(frame, Offline)
        return True

    async def _missed(self, seen: int, snapshot: Snapshot) -> list[Event] | None:
        """The events since that update, or None if the log has to begin again from the snapshot."""
        if snapshot.seq <= seen:
            return []
        if snapshot.seq - seen <= MOST_CAUGHT_UP:
            with suppress(*USER_ERRORS):
                page, _ = await Api(self.link.server).record_page(self.link.code, seen)
                return [event for update in page.updates if update.seq <= snapshot.seq for event in update.events]
        return None

    def _take_in(self, seat: int | None, frame: Frame | Exception) -> News | None:
        match frame:
            case Exception():
                return self._lose_seat(seat, frame)
            case Snapshot() | Update():
                return self._advance(frame)
            case Done() | Error() if frame.key in self._automatic:  # Another client may have been first.
                self._automatic.discard(frame.key or "")
                return None
            case Done():
                self._lines_sent.pop(frame.key, None)
                return self.pending.pop(frame.key, None)
            case Error():
                self._answered = None if frame.menu == self._answered else self._answered
                self.pending = {key: each for key, each in self.pending.items() if frame.key not in (key, None)}
                self.refused_line = self._lines_sent.pop(frame.key or "", "")
                self.chat_name = None if frame.field == "name" else self.chat_name
                return Refusal.received(frame)
            case Controls():
                self.table = replace(self.table, offered={**self.table.offered, seat: frame})
                self._use_automatic(seat, frame)
            case Presence():
                self.table = replace(self.table, presence=frame)
            case Offline():
                then = tr("Your seat is saved. Reconnecting...") if self.table.can_resume else tr("Reconnecting...")
                self.table = replace(self.table, presence=None, outage=f"{frame.reason} {then}")
        return frame

    def _use_automatic(self, seat: int | None, offered: Controls) -> None:
        for control in (each for each in offered.controls if each.automatic):
            self._automatic.add(key := _new_key())
            self._connections[seat].send(UseControl(id=control.id, seq=self._seq, key=key))

    def _advance(self, frame: Snapshot | Update) -> Changed:
        self._seq, self.table = frame.seq, replace(self.table, state=frame.state)
        afresh = isinstance(frame, Snapshot) and frame.earlier is not None
        if isinstance(frame, Snapshot):
            self.table = replace(self.table, game=frame.game, outage="", clock_error=frame.now - time.time())
            if afresh:
                self.log, self.earlier = [], frame.earlier
        elif frame.setup:
            self.table = replace(self.table, game=replace(self.table.game, **fields_of(frame.setup)))
        if frame.board and frame.board != self.table.board:
            self.table = replace(self.table, board=frame.board)
        if not self.has_controls:
            self.table = replace(self.table, offered={me.seat: _TAKE_BACK for me in self.table.on_autopilot})
        for offer in (event for event in frame.events if event["kind"] == "offer"):
            self._drafts.pop((offer["seat"], f"offer:{offer.get('partner')}"), None)
        self.log += frame.events if self._keeps_log else []
        if self.saved and not self.saved.finished and frame.state.status == "finished":
            self.saved.finished = True
            with suppress(ClientError):  # It only tidies the list of games to resume.
                seats.keep(self.saved)
        return Changed(frame.events, connected=isinstance(frame, Snapshot), afresh=afresh)

    def _lose_seat(self, seat: int | None, error: Exception) -> Changed:
        """Forgets a seat that was given up, and goes on with any other. Every other error ends the game here."""
        if not (self.saved and seat is not None and is_refusal(error, ErrorCode.BAD_TOKEN)):
            raise error
        seats.forget(self.saved, self._tokens.pop(seat))
        del self._connections[seat]
        offered = {each: controls for each, controls in self.table.offered.items() if each != seat}
        self.table = replace(self.table, seats=list(self._tokens), offered=offered, outage="")
        self.pending = {key: each for key, each in self.pending.items() if each.seat != seat}
        if not self._tokens:
            self.saved, self._connections = None, {None: Connection(self.link, controls=self.has_controls)}
            raise Left(self._why_unseated(seat))
        return Changed([])

    def _why_unseated(self, seat: int) -> str:
        last = next((each for each in reversed(self.log) if each.get("seat") == seat and each["kind"] != "seat"), None)
        if last and last["kind"] in ("remove", "admit"):
            return f"{render(last['text'], last.get('text_i18n'))} {tr('You no longer have a seat in this game.')}"
        return tr("You have left the table.")


def _remarks_on_arrival(snapshot: Snapshot) -> list[Event]:
    game = snapshot.game
    if not snapshot.features:
        older = tr("This server runs an older minipoly: you can play and chat, but some controls are missing.")
        return [{"kind": "notice", "text": older}]
    if game.hosted and game.status == "waiting":
        return [{"kind": "notice", "text": game.summary, "text_i18n": game.summary_i18n}]
    return []


def _new_key() -> str:
    return secrets.token_urlsafe(9)
