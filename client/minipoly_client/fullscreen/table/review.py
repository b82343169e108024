"""The review: the chances as a chart, luck beside choices, and the moments at which to open the replay."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from minipoly_client.core import review as reviews
from minipoly_client.fullscreen.art.chart import chance_chart
from minipoly_client.fullscreen.art.styles import GOLD, LOSS, MUTED, badge, literal, prose, seat_colour
from minipoly_client.fullscreen.widgets.canvas import Canvas
from minipoly_client.fullscreen.widgets.dialogs import Dialog
from minipoly_client.fullscreen.widgets.lists import Choices, Entry
from minipoly_client.net.api import USER_ERRORS, explain
from minipoly_client.saved.records import Record
from minipoly_client.text import tr
from minipoly_shared.review import Review
from minipoly_shared.state import State

NAME_CELLS = 12


class ReviewDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("v,q", "close", show=False)]

    def __init__(self, record: Callable[[], Awaitable[Record]], open_replay: Callable[[Record, int], None]) -> None:
        """`open_replay` is given the number of an update."""
        self._record, self._open_replay = record, open_replay
        self._legend, self._choices = Static(literal(reviews.progress_text(0)), id="legend"), Choices()
        hint = tr("Enter opens the replay there · Esc goes back")
        super().__init__(tr("How the game was won"), hint, self._legend, self._choices, classes="wide")

    def on_mount(self) -> None:
        self.run_worker(self._load())

    def on_choices_picked(self, picked: Choices.Picked) -> None:
        picked.prevent_default()  # A dialog's own handler would close it.
        picked.stop()
        if self.is_active:
            self._open_replay(*picked.value)

    async def _load(self) -> None:
        try:
            record = await self._record()
            review = await reviews.fetch_review(record, self._report)
        except USER_ERRORS as error:
            self._legend.update(literal(explain(error), LOSS))
            return
        state, chances = record.updates[-1].state, reviews.chances_by_seat(review)
        chart = [Canvas("chart", lambda *size: chance_chart(chances, state.round, *size))] if chances else []
        await self.frame.mount(Horizontal(*chart, Static(_figures(review, state), id="figures")), before=self._legend)
        self._legend.update(literal(reviews.legend(review), MUTED))
        self._choices.offer([Entry(_label(each), (record, each.seq)) for each in reviews.highlights(review, state)])

    def _report(self, progress: float) -> None:
        self._legend.update(literal(reviews.progress_text(progress)))


def _figures(review: Review, state: State) -> Table:
    headings, rows = reviews.figures(review)
    table = Table.grid(padding=(0, 1))
    table.add_column()
    for _ in headings:
        table.add_column(justify="right")
    table.add_row("", *(prose(heading.replace(" ", "\n"), MUTED) for heading in headings))
    for seat, row in rows.items():
        table.add_row(badge(state.player(seat), NAME_CELLS), *map(literal, row))
    return table


def _label(highlight: reviews.Highlight) -> Text:
    parts = (
        literal(highlight.title, GOLD),
        literal(highlight.text),
        literal(highlight.effect, seat_colour(highlight.seat)),
    )
    return Text(" ").join(parts)
