"""What has happened and what was said, with a line to say more."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.events import Resize
from textual.message import Message
from textual.widgets import Input, RichLog

from minipoly_client.core.shapes import token
from minipoly_client.core.table import Table
from minipoly_client.fullscreen.art.styles import CHALK, GOLD, LOSS, MUTED, literal, seat_colour
from minipoly_client.text import displayable, isolated, spans, tr
from minipoly_shared import i18n
from minipoly_shared.events import Event

_STYLES = {
    "roll": MUTED,
    "move": MUTED,
    "result": f"bold {GOLD}",
    "bankrupt": "bold",
    "last_round": f"bold {GOLD}",
    "problem": f"bold {LOSS}",
}


class Log(RichLog, can_focus=False):
    """Keeps its entries, so that they are wrapped anew when the window changes."""

    class WantsEarlier(Message):
        """The reader has turned the wheel upwards."""

    def __init__(self) -> None:
        super().__init__(min_width=1, auto_scroll=False)
        self._entries: list[tuple[Text, Text]] = []
        self.latest_chat: deque[Text] = deque(maxlen=2)

    def add(self, events: Sequence[Event], table: Table, *, afresh: bool = False) -> None:
        entries = [_entry(event, table) for event in events if event.get("text")]
        if afresh:
            self._entries.clear()
            self.clear()
        self._entries.extend(entries)
        self.latest_chat += (_entry(event, table)[1] for event in events if event["kind"] in ("chat", "guest_chat"))
        self._write(entries, follow=afresh or self.is_vertical_scroll_end)

    def add_earlier(self, events: Sequence[Event], table: Table) -> None:
        """Puts them ahead of the rest, and keeps the reader's place."""
        from_the_end = len(self.lines) - self.scroll_y
        self._entries[:0] = [_entry(event, table) for event in events if event.get("text")]
        self.clear()
        self._write(self._entries, follow=False)
        self.scroll_to(y=len(self.lines) - from_the_end, animate=False, immediate=True, force=True)

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.WantsEarlier())

    def on_resize(self, event: Resize) -> None:
        self.call_later(self._rewrap)

    def _rewrap(self) -> None:
        self.clear()
        self._write(self._entries, follow=True)

    def _write(self, entries: Iterable[tuple[Text, Text]], *, follow: bool) -> None:
        width = self.scrollable_content_region.width
        if width <= 2:
            return
        lines = [
            (Text("  ") if number else mark) + line + displayable(line.plain)[len(line) :]  # Closes a name that wraps.
            for mark, text in entries
            for number, line in enumerate(text.wrap(self.app.console, width - 2))
        ]
        if lines:
            self.write(Text("\n").join(lines), width=width)
        if follow:
            self.scroll_end(animate=False, immediate=True, force=True)


def _entry(event: Event, table: Table) -> tuple[Text, Text]:
    """The token of the player concerned, and the words."""
    concerned = (event.get("seat"), event.get("payer"), event.get("payee"))
    seat = next((seat for seat in concerned if seat is not None), None)
    mark = Text("  ") if seat is None else literal(f"{token(seat)} ", seat_colour(seat))
    if event["kind"] == "chat" and seat is not None:
        name = literal(f"{table.speaker(event)}: ", f"bold {seat_colour(seat)}")
        return mark, name + literal(isolated(event["text"]), f"italic {CHALK}")
    line = Text(style=f"italic {CHALK}" if event["kind"] == "guest_chat" else _STYLES.get(event["kind"], CHALK))
    for part in spans(i18n.Text(event["text"], event.get("text_i18n"))):
        line += literal(part.text, GOLD if part.kind == "money" else "")
    return mark, Text.assemble(line)


class ChatLine(Input):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "app.focus_next", tr("Back to the game"))]

    def __init__(self) -> None:
        super().__init__(placeholder=tr("c to chat"), compact=True, select_on_focus=False)
