"""The stack of screens that the flows lead the user through, and the keys that wait for them."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from minipoly_client.fullscreen.art.styles import THEME
from minipoly_client.fullscreen.home import Home
from minipoly_client.fullscreen.typeahead import Typeahead

QUIT_KEYS = ("ctrl+c", "ctrl+q")
T = TypeVar("T")


class Shell(App[str]):
    """Its result is a sentence to leave in the terminal, if any."""

    TITLE = "minipoly"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding(",".join(QUIT_KEYS), "quit", show=False, priority=True)]

    def __init__(self, *, at_menu: bool, bell: bool) -> None:
        # Unless it is told to keep to the terminal's own colours, Textual answers NO_COLOR with greys.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.home = Home(self._take_command, open_for_choices=at_menu)
        self.commands: asyncio.Queue[str] = asyncio.Queue()  # Chosen in the main menu, perhaps during start-up.
        self.typeahead = Typeahead(self, super().on_event)
        if not at_menu:
            self.typeahead.hold()
        self.last_word = ""
        self.rings_bell = bell
        self.before_quitting: Callable[[], None] = self.leave
        self.register_theme(THEME)
        self.theme = THEME.name

    def get_default_screen(self) -> Screen[Any]:
        return self.home

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and len(event.key) == 1:
            event.key = event.key.lower()  # Shortcuts work with Caps Lock on. Text is typed from `character`.
        typed = isinstance(event, events.Paste) or (isinstance(event, events.Key) and event.key not in QUIT_KEYS)
        if typed and not event.is_forwarded:
            self.typeahead.add(event)
        else:
            await super().on_event(event)

    def _take_command(self, command: str) -> None:
        self.typeahead.hold()
        self.commands.put_nowait(command)

    async def listen(self, answer: Awaitable[T]) -> T:
        """Keys get through while a flow waits for the user, and are kept back while it waits for a server."""
        self.typeahead.release()
        try:
            return await answer
        finally:
            self.typeahead.hold()

    async def go_home(self) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()

    async def action_quit(self) -> None:
        self.before_quitting()

    def leave(self) -> None:
        self.exit(self.last_word)
