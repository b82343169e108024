"""The same table, stepping through a record."""

from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from minipoly_client.core.proof import verdict_on
from minipoly_client.core.table import Table
from minipoly_client.fullscreen.art.styles import FELT_LINE, GOLD, MUTED, literal
from minipoly_client.fullscreen.table.menu import ROUTINE_KINDS
from minipoly_client.fullscreen.table.screen import TableScreen
from minipoly_client.saved.records import Record
from minipoly_client.text import tr

PLAYING_SECONDS = 0.9
LEAP = 20
REMEMBERED = 40  # After a jump, the log has the events of this many updates.
LOGGED = 500  # It is cut back to those so often, or it would come to hold the whole game.
BAR_WIDTH = 26


class ReplayTable(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,enter", "step(1)", tr("Step"), priority=True, key_display="←→"),
        Binding("left", "step(-1)", show=False, priority=True),
        Binding("pagedown,down", f"step({LEAP})", tr("Leap"), priority=True, key_display="↑↓"),
        Binding("pageup,up", f"step({-LEAP})", show=False, priority=True),
        Binding("home", "start", show=False, priority=True),
        Binding("end", "finish", show=False, priority=True),
        Binding("space", "play", tr("Play"), priority=True, key_display="Space"),
    ]

    def __init__(self, record: Record, seq: int = 0, *, with_review: bool = False) -> None:
        """It opens at the update `seq`, or else at the start."""
        super().__init__(Table(game=record.game, board=record.board, state=record.updates[0].state))
        self.verdict = verdict_on(record)
        self._record, self._updates = record, record.updates
        self._first_seq, self._with_review = seq, with_review
        self._at = 0
        self._playing = False

    def on_mount(self) -> None:
        self._player = self.set_interval(PLAYING_SECONDS, self._play_on, pause=True)
        self._go_to_update(self._first_seq) if self._first_seq else self.action_start()
        if self._with_review:
            self.call_after_refresh(self.action_review)

    async def record(self) -> Record:
        return self._record

    def open_replay(self, record: Record, seq: int) -> None:
        self.app.pop_screen()
        self._go_to_update(seq)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "review":
            return self._updates[-1].state.result is not None
        return super().check_action(action, parameters)

    def action_step(self, count: int) -> None:
        if count > 0 and self._at == len(self._updates) - 1 and self.table.state.result:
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

    def _go_to_update(self, seq: int) -> None:
        self._go_to(self._updates.index_of(seq))

    def _go_to(self, at: int) -> None:
        at = min(max(at, 0), len(self._updates) - 1)
        onward = at == self._at + 1 and self._at > 0 and at % LOGGED != 0
        self._at = at
        past = [self._updates[each] for each in range(at if onward else max(at - REMEMBERED, 0), at + 1)]
        news = [event for update in past for event in update.events]
        self.show(replace(self.table, state=past[-1].state), news, afresh=not onward)
        self._describe()

    def _describe(self) -> None:
        state, done = self.table.state, BAR_WIDTH * (self._at + 1) // len(self._updates)
        lines = [
            Text.assemble(("━" * done, GOLD), ("─" * (BAR_WIDTH - done), FELT_LINE)),
            literal(tr("Step {step} of {steps}", step=self._at + 1, steps=len(self._updates)), MUTED),
        ]
        if state.result:
            lines.append(literal(self.table.result, "bold"))
        elif state.menu and state.menu.kind not in ROUTINE_KINDS:
            lines.append(literal(self.table.waiting_message))
        self.menu.show(literal(tr("Replay, playing") if self._playing else tr("Replay")), lines)
