"""What has happened and what was said, with a line to say more."""

from collections import deque
from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.events import Resize
from textual.widgets import Input, RichLog

from minipoly_client.fullscreen.art.palette import CHALK, GOLD, MUTED, seat_colour
from minipoly_client.fullscreen.art.words import literal
from minipoly_client.fullscreen.wish import Wish
from minipoly_client.shapes import token
from minipoly_client.wording import name_of
from minipoly_shared.actions import Chat
from minipoly_shared.events import Event
from minipoly_shared.state import State
from minipoly_shared.text import checked_chat

KEPT = 300
_STYLES = {"roll": MUTED, "move": MUTED, "result": f"bold {GOLD}", "bankrupt": "bold"}


class Log(RichLog, can_focus=False):
    """Keeps its entries, so that they are wrapped anew when the window changes."""

    def __init__(self) -> None:
        super().__init__(max_lines=3 * KEPT, min_width=1, auto_scroll=False)
        self._entries: deque[tuple[Text, Text]] = deque(maxlen=KEPT)

    def add(self, events: Iterable[Event], state: State, *, afresh: bool = False) -> None:
        entries = [_entry(event, state) for event in events if event.get("text")]
        if afresh:
            self._entries.clear()
            self.clear()
        self._entries.extend(entries)
        self._write(entries[-KEPT:], follow=afresh or self.is_vertical_scroll_end)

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
            (Text("  ") if number else mark) + line
            for mark, text in entries
            for number, line in enumerate(text.wrap(self.app.console, width - 2))
        ]
        if lines:
            self.write(Text("\n").join(lines), width=width)
        if follow:
            self.scroll_end(animate=False, immediate=True, force=True)


def _entry(event: Event, state: State) -> tuple[Text, Text]:
    """The token of the player concerned, and the words."""
    seat = next(
        (seat for seat in (event.get("seat"), event.get("payer"), event.get("payee")) if seat is not None), None
    )
    mark = Text("  ") if seat is None else literal(f"{token(seat)} ", seat_colour(seat))
    if event["kind"] == "chat" and seat is not None:
        name = name_of(state, seat)
        return mark, literal(f"{name}: ", f"bold {seat_colour(seat)}") + literal(event["text"], f"italic {CHALK}")
    text = literal(event["text"], _STYLES.get(event["kind"], CHALK))
    text.highlight_regex(r"\$\d+", GOLD)
    return mark, text


class ChatLine(Input):
    """Keeps the focus after sending, so that no key in it can become a move."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "app.focus_next", "Back to the game")]

    def __init__(self) -> None:
        super().__init__(placeholder="c to chat", compact=True, select_on_focus=False)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        try:
            text = checked_chat(self.value)
        except ValueError as error:
            if self.value:
                self.notify(str(error), severity="warning", markup=False)
        else:
            self.post_message(Wish(Chat(text=text)))
            self.clear()
