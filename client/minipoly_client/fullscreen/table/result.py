"""The end: who won and why, each player's worth through the game, and whether the dice checked out."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from minipoly_client.core.proof import Verdict
from minipoly_client.core.table import Table
from minipoly_client.fullscreen.art.chart import chart
from minipoly_client.fullscreen.art.styles import GAIN, GOLD, LOSS, MUTED, badge, key_hint, literal
from minipoly_client.fullscreen.widgets.canvas import Canvas
from minipoly_client.fullscreen.widgets.dialogs import Dialog, Page
from minipoly_client.fullscreen.widgets.lists import Choices, Entry
from minipoly_client.text import amount, tr

STANDINGS_WIDTH = 22
_MARKS = {True: ("✓", GAIN), False: ("✗", f"bold {LOSS}"), None: ("…", MUTED)}


class Result(Dialog[Callable[[], None]]):
    """Its answer is the function of the chosen next step."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "close", show=False),
        Binding("d", "dice", show=False),
        Binding("v", "review", show=False),
    ]

    def __init__(self, table: Table, review: Callable[[], None]) -> None:
        self._review, self._detail = review, ""
        self._worths: dict[int, list[int]] = {}
        self._chart = Canvas("chart", lambda *size: chart(self._worths, *size))
        self._verdict, self._choices = Static(markup=False, id="verdict"), Choices()
        self._remarks = Static(id="remarks")
        won = table.state.result and len(table.seats) == 1 and table.seats[0] in table.state.result.winners
        headline = Static(literal(table.result, f"bold {GOLD}"), id="headline")
        middle = Horizontal(self._chart, Static(_standings(table), id="standings"))
        body = headline, middle, self._remarks, self._verdict, self._choices
        super().__init__(tr("You win!") if won else tr("Game over"), tr("Esc shows the board"), *body, classes="wide")

    def show(self, verdict: Verdict, remarks: list[Text], next_steps: list[Entry]) -> None:
        self._worths = verdict.worths
        self._chart.refresh()
        self._remarks.update(Text("\n", no_wrap=True, overflow="ellipsis").join(remarks))
        self._remarks.display = bool(remarks)
        mark, style = _MARKS[verdict.ok]
        more = [key_hint("d", tr("Details"), "dice")] if verdict.ok else []
        self._verdict.update(Text("  ").join([literal(f"{mark} {verdict.brief}", style), *more]))
        self._detail = verdict.text
        self._choices.refresh_offer(next_steps)

    def action_dice(self) -> None:
        self.app.push_screen(Page(tr("The dice"), literal(self._detail)))

    def action_review(self) -> None:
        self.answer(self._review)


def _standings(table: Table) -> Text:
    lines = [literal(tr("Worth").rjust(STANDINGS_WIDTH), MUTED)]
    for player in table.standings:
        worth = literal(tr("out") if player.out else amount(player.worth), "bold")
        name = badge(player, STANDINGS_WIDTH - worth.cell_len - 1)
        name.align("left", STANDINGS_WIDTH - worth.cell_len)
        lines.append(name + worth)
    return Text("\n").join(lines)
