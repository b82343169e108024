"""The end: who won and why, each player's worth through the game, and whether the dice checked out."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Static

from minipoly_client.fullscreen.art.chart import chart
from minipoly_client.fullscreen.art.palette import GAIN, GOLD, LOSS, MUTED
from minipoly_client.fullscreen.art.words import badge, dollars, literal
from minipoly_client.fullscreen.controls.choices import Choices
from minipoly_client.fullscreen.controls.dialogs import Dialog, Frame
from minipoly_client.fullscreen.controls.guard import TOO_QUICK
from minipoly_client.fullscreen.table.scene import Outcome, Scene
from minipoly_client.fullscreen.wish import Wish
from minipoly_shared.state import State

STANDINGS_WIDTH = 22
_MARKS = {True: ("✓", GAIN), False: ("✗", f"bold {LOSS}"), None: ("…", MUTED)}


class WorthChart(Widget):
    def __init__(self, rounds: int) -> None:
        super().__init__()
        self._rounds = rounds
        self._worths: dict[int, list[int]] = {}

    def show(self, worths: dict[int, list[int]]) -> None:
        self._worths = worths
        self.refresh()

    def render(self) -> Text:
        return chart(self._worths, self._rounds, *self.size)


class Result(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("r", "close", show=False)]

    def __init__(self, scene: Scene, outcome: Outcome, *, live: bool) -> None:
        super().__init__(classes="wide")
        self._scene, self._live = scene, live
        self._chart = WorthChart(scene.state.round)
        self._verdict = Static(markup=False, id="verdict")
        self._choices = Choices()
        self.show(scene, outcome)

    def compose(self) -> ComposeResult:
        result = self._scene.state.result
        won = result is not None and len(self._scene.seats) == 1 and self._scene.seats[0] in result.winners
        with Frame("You win!" if won else "Game over", "Esc shows the board"):
            yield Static(literal(result.text if result else "", f"bold {GOLD}"), id="headline")
            with Horizontal():
                yield self._chart
                yield Static(_standings(self._scene.state), id="standings")
            yield self._verdict
            yield self._choices

    def show(self, scene: Scene, outcome: Outcome) -> None:
        self._chart.show(outcome.worths)
        mark, style = _MARKS[outcome.dice_ok]
        self._verdict.update(literal(f"{mark} {outcome.verdict}", style))
        entries = [(literal(label), wish) for label, wish in self._next_steps(scene)]
        if entries != self._choices.entries:
            self._choices.offer(entries)

    def on_choices_picked(self, picked: Choices.Picked) -> None:
        if picked.deliberate:
            if picked.value:
                self.app.post_message(Wish(picked.value))
            self.action_close()
        else:
            self.query_one(Frame).border_subtitle = literal(TOO_QUICK)

    def _next_steps(self, scene: Scene) -> list[tuple[str, str | None]]:
        steps: list[tuple[str, str | None]] = [("Look at the board", None), ("Leave the table", "leave")]
        if self._live and scene.seats:
            steps.insert(0, ("Join the rematch" if scene.state.next_game else "Rematch", "rematch"))
        elif self._live and scene.state.next_game:
            steps.insert(0, ("Watch the rematch", "rematch"))
        return steps


def _standings(state: State) -> Text:
    winners = state.result.winners if state.result else []
    lines = [literal("Worth".rjust(STANDINGS_WIDTH), MUTED)]
    for player in sorted(state.players, key=lambda player: (player.seat not in winners, player.out, -player.worth)):
        worth = literal("out" if player.out else dollars(player.worth), "bold")
        name = badge(player, STANDINGS_WIDTH - worth.cell_len - 1)
        name.align("left", STANDINGS_WIDTH - worth.cell_len)
        lines.append(name + worth)
    return Text("\n").join(lines)
