"""The table of a live game: the waiting room, one's own menus, the controls, and chat."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from minipoly_client.core.config import valid_name
from minipoly_client.core.frontend import Question, first_of
from minipoly_client.core.live import Changed, LiveGame
from minipoly_client.core.proof import fetch_verdict
from minipoly_client.core.table import SeatControl, Table
from minipoly_client.core.trade import is_about_trade
from minipoly_client.errors import ClientError
from minipoly_client.fullscreen.art.styles import badge, key_hint, literal, prose
from minipoly_client.fullscreen.shell import Shell
from minipoly_client.fullscreen.table.dialogs import GameDialogs
from minipoly_client.fullscreen.table.forms.form import Form
from minipoly_client.fullscreen.table.invitation import InvitationCard
from minipoly_client.fullscreen.table.log import ChatLine
from minipoly_client.fullscreen.table.plan import Plan, place, waiting_room
from minipoly_client.fullscreen.table.replay import ReplayTable
from minipoly_client.fullscreen.table.screen import TableScreen
from minipoly_client.fullscreen.widgets.dialogs import Ask, Page
from minipoly_client.fullscreen.widgets.lists import Choices, Entry
from minipoly_client.net.api import USER_ERRORS, explain
from minipoly_client.saved import records
from minipoly_client.saved.records import Record
from minipoly_client.text import tr
from minipoly_shared.errors import Refusal
from minipoly_shared.events import Event

LAST_MOVE_SECONDS = 1.2  # For seeing the last move, before the result covers the board.
TICK_SECONDS = 0.5


class LiveTable(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c,slash", "chat", tr("Chat")),
        Binding("m", "more", tr("More")),
        Binding("e", "estate", tr("Build")),
        Binding("o", "trade", tr("Trade")),
        Binding("y", "copy_link", show=False),
        Binding("pageup", "page(-1)", show=False, priority=True),
        Binding("pagedown", "page(1)", show=False, priority=True),
    ]
    OWN_KEYS = frozenset(each.key for each in Binding.make_bindings([*TableScreen.BINDINGS, *BINDINGS]))

    def __init__(self, shell: Shell, game: LiveGame) -> None:
        super().__init__(game.table)
        self.game, self._shell = game, shell
        self._card = InvitationCard(lambda: game.invitation)
        self._lobby = [self._card.qr_code, self._card] if self._waiting else []
        self._dialogs, self._chat_line = GameDialogs(shell, game, self.events.latest_chat), ChatLine()
        self._exits: asyncio.Queue[bool] = asyncio.Queue()  # True for the next game, and False to leave.
        self._has_ended = False
        self._calls: dict[str, str] = {}
        self._keys_shown: dict[str, bool] = {}

    async def run(self) -> bool:
        """Returns when the user leaves, with whether they go on to the next game."""
        return await self._shell.listen(first_of(self._follow(), self._exits.get()))

    def refuse(self, problem: str) -> None:
        if isinstance(form := self.app.screen, Form):
            form.refuse(problem)
        else:
            self.notify(problem, severity="warning", markup=False)

    @property
    def _waiting(self) -> bool:
        return self.table.state.status == "waiting"

    @property
    def _is_ticking(self) -> bool:
        return bool(self.table.countdown or self.table.time_limit)

    def compose(self) -> ComposeResult:
        self.side.compose_add_child(self._chat_line)
        yield from self._lobby
        yield from super().compose()

    def on_mount(self) -> None:
        self.show(self.table, afresh=True)
        self.set_interval(TICK_SECONDS, lambda: self.show(self.table) if self._is_ticking else None)

    def show(self, table: Table, news: Sequence[Event] = (), *, afresh: bool = False, walk: bool = True) -> None:
        if not self.app.is_running:
            return
        super().show(table, news, afresh=afresh, walk=walk)
        self.menu.show(*self._panel(), [*self._key_hints()], table.own_menu)
        self._dialogs.follow()
        if self._lobby and self._waiting:
            self._card.describe(table.game)
            self.lay_out()
        if (keys := self._available_keys()) != self._keys_shown:
            self._keys_shown, self._chat_line.display = keys, table.can_chat
            self.refresh_bindings()
        if table.calls.keys() - self._calls.keys() and self._shell.rings_bell:
            self.app.bell()
        self._calls = table.calls
        self._shell.last_word = self.game.how_to_resume if table.can_resume else table.result
        if table.result and not self._has_ended:
            self._has_ended = True
            self.set_timer(LAST_MOVE_SECONDS, self._announce_result)
            self.run_worker(self._check_dice())

    def lay_out(self, where: Plan | None = None) -> None:
        self.set_class(self._waiting, "waiting")
        super().lay_out(room := waiting_room(self.size, len(self.table.state.players)) if self._waiting else None)
        for widget, region in zip(self._lobby, (room.ring, room.stage) if room else (), strict=False):
            place(widget, region)

    def next_steps(self) -> list[Entry]:
        steps = self._dialogs.entries(self.table.urgent)
        if self.table.state.next_game and not self.table.seats:
            steps.append(Entry(literal(tr("Watch the rematch")), partial(self._exits.put_nowait, True), guarded=True))
        if self.table.can_chat:
            steps.append(Entry(literal(tr("Chat")), self.action_chat, guarded=True))
        return steps + super().next_steps()

    async def record(self) -> Record:
        return await records.fetch(self.game.link)

    def open_replay(self, record: Record, seq: int) -> None:
        self.app.push_screen(ReplayTable(record, seq))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._available_keys().get(action, True) and super().check_action(action, parameters)

    def _available_keys(self) -> dict[str, bool]:
        can_trade = self._dialogs.trades or self._dialogs.why_no_offer
        return {"chat": self.table.can_chat, "estate": bool(self._dialogs.plan), "trade": bool(can_trade)}

    def on_key(self, event: events.Key) -> None:
        if event.key not in self.OWN_KEYS:
            self.action_shortcut(event.key)

    def on_choices_picked(self, picked: Choices.Picked) -> None:
        if self.is_active:
            self._dialogs.choose(*picked.value)

    def on_input_submitted(self, event: ChatLine.Submitted) -> None:
        """The chat line keeps the focus after sending, so that no key in it can become a move."""
        try:
            if not (self.table.seats or self.game.chat_name):
                self.action_chat()
            elif event.value:
                self.game.chat(event.value)
                event.input.clear()
        except ClientError as error:
            self.events.add([{"kind": "problem", "text": str(error)}], self.table)  # Shown above the line.

    def on_log_wants_earlier(self) -> None:
        self._fetch_earlier_at_top()

    def on_screen_resume(self) -> None:
        self._dialogs.follow()

    def action_shortcut(self, key: str) -> None:
        if control := next((each for each in self.table.controls if each.control.shortcut == key), None):
            self._dialogs.use(control)

    def action_estate(self) -> None:
        self._dialogs.open_estate()

    def action_trade(self) -> None:
        self._dialogs.open_trades()

    def action_square(self, position: int) -> None:
        if not self._dialogs.open_estate(position):
            super().action_square(position)

    def action_more(self) -> None:
        link, advice, _ = self.game.invitation
        own = [Entry(literal(tr("Show the invitation")), partial(self._read, tr("Invitation"), [link, *advice]))]
        if self.table.seats:
            keys = partial(self._read, tr("Seat key"), self.game.seat_keys)
            own.append(Entry(literal(tr("Show the seat key, to play on another device")), keys))
            bell = tr("Turn the bell off") if self._shell.rings_bell else tr("Turn the bell on")
            own.append(Entry(literal(bell), self._switch_bell))
        self._dialogs.open_list(own)

    def action_leave(self) -> None:
        self._exits.put_nowait(False)

    def action_chat(self) -> None:
        if self.table.seats or self.game.chat_name:
            self._chat_line.focus()
        else:
            self._ask_chat_name(Question(tr("Your name"), tr("What shall the others call you?")))

    def _ask_chat_name(self, question: Question) -> None:
        def take(typed: str | None) -> None:
            try:
                self.game.chat_name = None if typed is None else valid_name(typed)
            except ClientError as error:
                self._ask_chat_name(replace(question, typed=typed or "", problem=str(error)))
            if self.game.chat_name:
                self._chat_line.focus()

        self.app.push_screen(Ask(question), take)

    def action_page(self, pages: int) -> None:
        """Scrolls a question that is too long for its place, or else the log."""
        text = self.menu.question_box if self.menu.question_box.max_scroll_y else self.events
        text.scroll_relative(y=pages * max(text.size.height - 1, 1), animate=False, immediate=True)
        if pages < 0:
            self._fetch_earlier_at_top()

    def _fetch_earlier_at_top(self) -> None:
        async def fetch() -> None:
            try:
                self.events.add_earlier(await self.game.fetch_earlier(), self.table)
            except USER_ERRORS as error:
                self.refuse(explain(error))

        if self.game.earlier and self.events.scroll_y == 0:
            self.run_worker(fetch())

    def action_copy_link(self) -> None:
        self.app.copy_to_clipboard(self.game.invitation.link)
        self.notify(tr("Sent to your terminal's clipboard: {link}", link=self.game.invitation.link), markup=False)

    async def _follow(self) -> bool:
        """Draws the news, until a control that opens the next game has taken effect."""
        while True:
            match news := await self.game.next():
                case SeatControl(opens_next_game=True):
                    return True
                case SeatControl():
                    self._dialogs.close_form()
                case Refusal():
                    self.refuse(explain(news))
                    if not self._chat_line.value:
                        self._chat_line.insert_text_at_cursor(self.game.refused_line)
                case Changed():
                    self.show(self.game.table, news.events, afresh=news.afresh, walk=not news.connected)
                case _:
                    self.show(self.game.table)
            await asyncio.sleep(0)  # A burst of updates must not keep the keyboard waiting.

    def _announce_result(self) -> None:
        if isinstance(self.focused, Choices):  # Not while the user is chatting.
            self.action_result()

    async def _check_dice(self) -> None:
        self.verdict = await fetch_verdict(self.game.link)
        self.show(self.table)

    def _panel(self) -> tuple[Text, list[Text]]:
        """The title of the menu's panel, and what it says apart from one's own menu."""
        table = self.table
        lines = [literal(notice, "bold") for notice in table.notices]
        if table.result:
            return literal(tr("Game over")), [literal(table.result, "bold"), *lines]
        if not table.decider:
            return literal(tr("Not started")), lines
        return badge(table.decider, 26), lines if table.own_menu else [literal(table.waiting_message), *lines]

    def _key_hints(self) -> Iterator[Text]:
        table = self.table
        if any(is_about_trade(each.control) for each in table.urgent):
            yield key_hint("o", tr("Answer the offer"), "trade")
        for control in (each for each in table.urgent if not is_about_trade(each.control)):
            key = control.control.shortcut
            if key and key.isalpha() and key not in self.OWN_KEYS:
                yield key_hint(key, control.label, f"shortcut('{key}')")
            elif not table.result:  # The result lists them.
                yield key_hint("m", control.label, "more")
        if table.result:
            yield key_hint("r", tr("Result"), "result")
        elif not table.decider and table.state.host in table.seats:
            yield key_hint("m", tr("Seats, rules and players"), "more")

    def _read(self, title: str, paragraphs: list[str]) -> None:
        self.app.push_screen(Page(title, prose("\n\n".join(paragraphs))))

    def _switch_bell(self) -> None:
        self._shell.rings_bell = not self._shell.rings_bell
