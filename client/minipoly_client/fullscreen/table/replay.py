"""The same table, stepping through a record."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from minipoly_client.fullscreen.art.palette import FELT_LINE, GOLD, MUTED
from minipoly_client.fullscreen.art.words import literal
from minipoly_client.fullscreen.table.menu import ROUTINE
from minipoly_client.fullscreen.table.scene import Outcome, Scene
from minipoly_client.fullscreen.table.screen import TableScreen
from minipoly_shared.messages import Update

PLAYING_SECONDS = 0.9
LEAP = 20
REMEMBERED = 40  # After a jump, the log has the events of this many updates.
BAR_WIDTH = 26


class ReplayTable(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,enter", "step(1)", "Step", priority=True, key_display="←→"),
        Binding("left", "step(-1)", show=False, priority=True),
        Binding("pagedown,down", f"step({LEAP})", "Leap", priority=True, key_display="↑↓"),
        Binding("pageup,up", f"step({-LEAP})", show=False, priority=True),
        Binding("home", "start", show=False, priority=True),
        Binding("end", "finish", show=False, priority=True),
        Binding("space", "play", "Play", priority=True, key_display="Space"),
    ]

    def __init__(self, scene: Scene, updates: Sequence[Update], outcome: Outcome) -> None:
        super().__init__(scene)
        self.outcome = outcome
        self._updates = updates
        self._at = 0
        self._playing = False

    def on_mount(self) -> None:
        self._player = self.set_interval(PLAYING_SECONDS, self._play_on, pause=True)
        self.action_start()

    def action_step(self, count: int) -> None:
        if count > 0 and self._at == len(self._updates) - 1 and self.scene.state.result:
            self.action_result()
        else:
            self._go_to(self._at + count)

    def action_start(self) -> None:
        self._go_to(next((at for at, update in enumerate(self._updates) if update.state.status != "waiting"), 0))

    def action_finish(self) -> None:
        self._go_to(len(self._updates) - 1)

    def action_play(self) -> None:
        self._playing = not self._playing
        self._player.resume() if self._playing else self._player.pause()
        self._describe()

    def _play_on(self) -> None:
        if self._at == len(self._updates) - 1:
            self.action_play()
        self.action_step(1)

    def _go_to(self, at: int) -> None:
        at = min(max(at, 0), len(self._updates) - 1)
        onward = at == self._at + 1 and self._at > 0
        self._at = at
        past = self._updates[at if onward else max(at - REMEMBERED, 0) : at + 1]
        news = [event for update in past for event in update.events]
        self.show(replace(self.scene, state=self._updates[at].state), news, afresh=not onward)
        self._describe()

    def _describe(self) -> None:
        state, done = self.scene.state, BAR_WIDTH * (self._at + 1) // len(self._updates)
        lines = [
            Text.assemble(("━" * done, GOLD), ("─" * (BAR_WIDTH - done), FELT_LINE)),
            literal(f"Step {self._at + 1} of {len(self._updates)}", MUTED),
        ]
        if state.result:
            lines.append(literal(state.result.text, "bold"))
        elif state.menu and state.menu.default not in ROUTINE:
            lines.append(literal(f"{state.player(state.menu.seat).name} is asked: “{state.menu.prompt}”"))
        self.menu.tell(literal("Replay, playing" if self._playing else "Replay"), lines)
