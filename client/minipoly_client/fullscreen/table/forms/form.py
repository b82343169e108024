"""What all forms do: follow the game, send on a deliberate Enter, and show a refusal."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual import events
from textual.containers import HorizontalGroup
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Button, Static

from minipoly_client.core.table import Table
from minipoly_client.errors import ClientError
from minipoly_client.fullscreen.art.styles import GOLD, MUTED, literal, prose
from minipoly_client.fullscreen.table.forms.amount import Amount
from minipoly_client.fullscreen.table.plan import form_region, place
from minipoly_client.fullscreen.widgets.dialogs import Dialog
from minipoly_client.fullscreen.widgets.guard import TOO_QUICK, Guard
from minipoly_client.fullscreen.widgets.lists import Ticks
from minipoly_client.text import tr
from minipoly_shared.controls import Control
from minipoly_shared.menu import Args, Option


class Form(Dialog[None]):
    """Stays open, with all that was typed, until the table closes it: so a refusal loses nothing."""

    AUTO_FOCUS = "Amount, Listing, Button"

    def __init__(self, table: Table, title: str, hint: str) -> None:
        super().__init__(title, hint)
        self.table = table
        self.send: Callable[[Args], None] = lambda args: None
        self._heading, self._problem, self._guard = title, Static(classes="problem", markup=False), Guard()
        self._guard.press("enter", Message().time)  # The Enter that opened the form may still be down.

    def args(self) -> Args:
        """Raises a ClientError for a value that will not do."""
        raise NotImplementedError

    def show(self, table: Table, subject: Option | Control, chat: Sequence[Text]) -> None:
        """Takes in the game as it now is. The title gains what the form may be covering, such as the countdown."""
        self.table = table
        clock = tr("PAUSED") if table.state.paused else table.countdown
        self.frame.border_title = literal(table.outage or " · ".join(filter(None, [self._heading, clock])))

    def refuse(self, problem: str) -> None:
        self._problem.update(prose(problem))

    def on_key(self, event: events.Key) -> None:
        deliberate = self._guard.press(event.key, event.time)
        if event.key == "enter" and not isinstance(self.focused, Ticks):
            event.stop()
            if isinstance(self.focused, Amount) and len(self.query("Amount, Ticks")) > 1:
                self.focus_next()
            elif deliberate:
                self._submit()
            else:
                self.refuse(TOO_QUICK)

    def on_button_pressed(self) -> None:
        self._submit()

    def _add(self, *body: Widget) -> None:
        for widget in body:
            self.frame.compose_add_child(widget)

    def _submit(self) -> None:
        self.refuse("")
        try:
            self.send(self.args())
        except ClientError as error:
            self.refuse(str(error))


class BoardForm(Form):
    """Lies inside the ring, so that the board can be seen, and repeats the latest chat.

    Above its body it says what the table is waiting for, since it covers the menu and play goes on. Under it are
    a `note` on whatever is highlighted, and the `outcome` of sending it.
    """

    def __init__(self, table: Table, title: str, hint: str, body: Widget, button: str) -> None:
        super().__init__(table, title, hint)
        self.note, self.outcome, self._chat = (Static(classes=name) for name in ("note", "outcome", "chat"))
        self._waiting = Static(classes="awaited")
        self._add(self._waiting, body, self.note, self.outcome)
        self._add(HorizontalGroup(Button(literal(button), compact=True), self._problem), self._chat)

    def show(self, table: Table, subject: Option | Control, chat: Sequence[Text]) -> None:
        super().show(table, subject, chat)
        self._waiting.display = isinstance(subject, Control)  # An option's form is itself what the table waits for.
        calls = " · ".join(table.calls.values())
        self._waiting.update(literal(calls, f"bold {GOLD}") if calls else literal(table.waiting_message, MUTED))
        self._chat.display = bool(chat)
        self._chat.update(Text("\n").join(chat))

    def on_resize(self) -> None:
        place(self.frame, form_region(self.table.board, self.size))
