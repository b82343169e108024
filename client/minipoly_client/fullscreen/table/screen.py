"""The table as anyone sees it, in a live game or a replay."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer

from minipoly_client.fullscreen.art.dice import Throw
from minipoly_client.fullscreen.art.palette import GOLD
from minipoly_client.fullscreen.art.words import literal, prose
from minipoly_client.fullscreen.controls.dialogs import Page
from minipoly_client.fullscreen.table.log import Log
from minipoly_client.fullscreen.table.look import Look
from minipoly_client.fullscreen.table.menu import MenuPanel
from minipoly_client.fullscreen.table.plan import Plan, place, plan
from minipoly_client.fullscreen.table.players import Players
from minipoly_client.fullscreen.table.result import Result
from minipoly_client.fullscreen.table.ring import Ring
from minipoly_client.fullscreen.table.scene import Outcome, Scene
from minipoly_client.fullscreen.table.stage import Stage
from minipoly_client.fullscreen.table.status import StatusBar
from minipoly_client.fullscreen.wish import Wish
from minipoly_client.settings import described
from minipoly_shared.board import Square
from minipoly_shared.events import Event


class TableScreen(Screen[None]):
    AUTO_FOCUS = "Choices"
    LIVE: ClassVar[bool] = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "rules", "Rules"),
        Binding("l", "look", "Look"),
        Binding("r", "result", "Result"),
        Binding("q", "wish('leave')", "Leave"),
    ]

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        self.outcome = Outcome({}, None, "Checking the dice…")
        self.status, self.ring, self.stage = StatusBar(scene), Ring(scene.board, scene.state), Stage(scene.state)
        self.menu, self.players, self.events = MenuPanel(), Players(), Log()
        self.side = Vertical(self.players, self.events, id="side")
        self.keys = Container(Footer(compact=True), id="keys")
        self._thrown: Throw | None = None
        self._landed_on: Square | None = None

    def compose(self) -> ComposeResult:
        yield from (self.ring, self.status, self.stage, self.side, self.keys, self.menu)

    def on_resize(self) -> None:
        self.lay_out()

    def show(self, scene: Scene, news: Sequence[Event] = (), *, afresh: bool = False, walk: bool = True) -> None:
        """Draws the scene. `news` led to it; `afresh` they are all that is known of the past."""
        before, self.scene = self.scene, scene
        if afresh:
            self._thrown, self._landed_on = None, None
        for event in news:
            if event["kind"] == "roll":
                self._thrown = Throw(event.get("seat", 0), event.get("dice", ()))
            elif event["kind"] == "move":
                self._landed_on = scene.board.squares[event["to"]]
        self.status.show(scene)
        if afresh or scene.state is not before.state:
            self.ring.show(scene.state, news if walk and not afresh else None)
            self.stage.show(scene.state, self._thrown, self._landed_on)
            self.events.add(news, scene.state, afresh=afresh)
        self.players.show(scene)
        if scene.state.status != before.state.status:
            self.lay_out()
            self.refresh_bindings()
        self.conclude(self.outcome)

    def conclude(self, outcome: Outcome) -> None:
        self.outcome = outcome
        for screen in self.app.screen_stack:
            if isinstance(screen, Result):
                screen.show(self.scene, outcome)

    def plan(self) -> Plan:
        return plan(self.scene.board, self.size)

    def lay_out(self) -> None:
        where = self.plan()
        for widget, region in self.places(where):
            place(widget, region)
        self.menu.fit(where.menu)
        self.players.fit(where.side.width - 2, where.side.height * 3 // 5 - 1)
        self.players.show(self.scene)

    def places(self, where: Plan) -> list[tuple[Widget, Region]]:
        return [
            (self.status, where.status),
            (self.ring, where.ring),
            (self.stage, where.stage),
            (self.side, where.side),
            (self.keys, where.keys),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "result" or self.scene.state.result is not None

    def on_ring_clicked(self, clicked: Ring.Clicked) -> None:
        self.app.push_screen(Look(self.scene.board, self.scene.state, clicked.position))

    def action_look(self) -> None:
        decider = self.scene.decider
        self.app.push_screen(Look(self.scene.board, self.scene.state, decider.position if decider else 0))

    def action_result(self) -> None:
        if self.is_active:
            self.app.push_screen(Result(self.scene, self.outcome, live=self.LIVE))

    def action_wish(self, what: str) -> None:
        self.post_message(Wish(what))

    def action_rules(self) -> None:
        ruleset = self.scene.ruleset
        lines = [prose(ruleset.rules), Text()] if ruleset else []
        lines.append(literal("In this game", f"bold {GOLD}"))
        lines += map(literal, described(self.scene.game.settings, ruleset))
        self.app.push_screen(Page(ruleset.title if ruleset else "Rules", Text("\n").join(lines)))
