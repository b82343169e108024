"""The table as anyone sees it, in a live game or a replay."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import Footer, Static

from minipoly_client.core.proof import Verdict
from minipoly_client.core.table import Table
from minipoly_client.fullscreen.art.players import players
from minipoly_client.fullscreen.art.stage import Throw, stage
from minipoly_client.fullscreen.art.status import status_line
from minipoly_client.fullscreen.art.styles import GOLD, literal, prose
from minipoly_client.fullscreen.table.log import Log
from minipoly_client.fullscreen.table.look import Look
from minipoly_client.fullscreen.table.menu import MenuPanel
from minipoly_client.fullscreen.table.plan import Plan, place, plan
from minipoly_client.fullscreen.table.result import Result
from minipoly_client.fullscreen.table.review import ReviewDialog
from minipoly_client.fullscreen.table.ring import Ring
from minipoly_client.fullscreen.widgets.canvas import Canvas
from minipoly_client.fullscreen.widgets.dialogs import Page
from minipoly_client.fullscreen.widgets.lists import Entry
from minipoly_client.saved.records import Record
from minipoly_client.text import tr
from minipoly_shared.board import Square
from minipoly_shared.events import Event


class TableScreen(Screen[None]):
    AUTO_FOCUS = "Choices"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "rules", tr("Rules")),
        Binding("l", "look", tr("Look")),
        Binding("r", "result", tr("Result")),
        Binding("v", "review", tr("Review")),
        Binding("q", "leave", tr("Leave")),
    ]

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self.verdict = Verdict(None, tr("Checking the dice…"))
        self.status = Canvas("status", lambda width, _: status_line(self.table, width))
        self.stage = Canvas("stage", lambda *size: stage(self.table, self._thrown, self._landed_on, *size))
        self.ring = Ring(table.board, table.state)
        self.menu, self.players, self.events = MenuPanel(), Static(id="players"), Log()
        self.side = Vertical(self.players, self.events, id="side")
        self.keys = Container(Footer(compact=True), id="keys")
        self._players_room = Size(26, 8)
        self._thrown: Throw | None = None
        self._landed_on: Square | None = None

    def compose(self) -> ComposeResult:
        yield from (self.ring, self.status, self.stage, self.side, self.keys, self.menu)

    def on_resize(self) -> None:
        self.lay_out()

    def show(self, table: Table, news: Sequence[Event] = (), *, afresh: bool = False, walk: bool = True) -> None:
        """`news` are the events that led here. With `afresh` they replace the log, instead of adding to it."""
        before, self.table = self.table, table
        self._set_stage(news, afresh=afresh)
        self.status.refresh()
        if table.board is not before.board:
            self.ring.set_board(table.board)
        if afresh or table.state is not before.state:
            self.ring.show(table.state, news if walk and not afresh else None, table.on_sale)
            self.stage.refresh()
            self.events.add(news, table, afresh=afresh)
        self._show_players()
        if table.state.status != before.state.status:
            self.lay_out()
            self.refresh_bindings()
        for screen in self.app.screen_stack:
            if isinstance(screen, Result):
                screen.show(self.verdict, self.remarks(), self.next_steps())

    def _set_stage(self, news: Sequence[Event], *, afresh: bool) -> None:
        squares = self.table.board.squares
        if afresh:
            self._thrown, self._landed_on = None, None
        for event in news:
            if event["kind"] == "roll":
                self._thrown = Throw(event.get("seat", 0), event.get("dice", ()))
            elif event["kind"] == "move":
                self._landed_on = squares[event["to"]]
        if self.table.on_sale is not None:
            self._landed_on = squares[self.table.on_sale]

    def remarks(self) -> list[Text]:
        """What the result repeats, since it covers them: the server's notice, and the latest chat."""
        return [*(literal(notice, "bold") for notice in self.table.notices), *self.events.latest_chat]

    def next_steps(self) -> list[Entry]:
        """What the result offers. Each entry's value is a function to call."""
        steps = {
            tr("See how the game was won"): self.review_from_result,
            tr("Look at the board"): None,
            tr("Leave the table"): self.action_leave,
        }
        return [Entry(literal(label), action, guarded=True) for label, action in steps.items()]

    def lay_out(self, where: Plan | None = None) -> None:
        where = where or plan(self.table.board, self.size)
        for name in ("status", "ring", "stage", "side", "keys"):
            place(getattr(self, name), getattr(where, name))
        self.menu.fit(where.menu)
        self._players_room = Size(where.side.width - 2, max(where.side.height * 3 // 5 - 1, where.side.height // 2))
        self._show_players()

    def _show_players(self) -> None:
        if (text := players(self.table, self._players_room)) != self.players.content:
            self.players.update(text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("result", "review") or self.table.state.result is not None

    def action_look(self, position: int | None = None) -> None:
        if position is None:
            position = self.table.focus or 0
        self.app.push_screen(Look(self.table.board, self.table.state, position))

    def action_square(self, position: int) -> None:
        """For a click on it."""
        self.action_look(position)

    def action_result(self) -> None:
        if self.is_active:
            self.app.push_screen(
                result := Result(self.table, self.review_from_result), lambda action: action and action()
            )
            result.show(self.verdict, self.remarks(), self.next_steps())

    def action_review(self) -> None:
        self.app.push_screen(ReviewDialog(self.record, self.open_replay))

    def review_from_result(self) -> None:
        """Closing it leads back to the result, where the rematch is."""
        self.app.push_screen(ReviewDialog(self.record, self.open_replay), lambda _: self.action_result())

    async def record(self) -> Record:
        raise NotImplementedError

    def open_replay(self, record: Record, seq: int) -> None:
        """For the review, which is the active screen."""
        raise NotImplementedError

    def action_leave(self) -> None:
        self.dismiss()

    def action_rules(self) -> None:
        lines = [prose(self.table.rules), Text()] if self.table.rules else []
        lines += [literal(tr("In this game"), f"bold {GOLD}"), *map(literal, self.table.settings)]
        self.app.push_screen(Page(self.table.title or tr("Rules"), Text("\n").join(lines)))
