"""Keys that can also be clicked, and that come and go with the game."""

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widgets import Static

from minipoly_client.fullscreen.widgets.guard import TOO_QUICK, Guard
from minipoly_client.fullscreen.widgets.lists import Choices


class KeyHints(Static):
    """A click that comes too soon after they were shown was aimed at what stood there before."""

    def __init__(self) -> None:
        super().__init__(markup=False)
        self._guard = Guard()
        self.lines: list[Text] = []
        self.display = False

    def show(self, lines: list[Text]) -> None:
        self.lines, self.display = lines, bool(lines)
        self.update(Text("\n").join(lines))
        self._guard.menu_shown(Message().time)

    def on_click(self, click: events.Click) -> None:
        if "@click" in click.style.meta and not self._guard.press("click", click.time):
            click.prevent_default().stop()
            self.post_message(Choices.Hinted(TOO_QUICK))
