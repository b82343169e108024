"""The application: a stack of screens, and one worker that leads the user through them."""

import asyncio
import importlib
import os
from collections.abc import Awaitable, Callable
from contextlib import closing
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from minipoly_client.fullscreen.art.palette import THEME
from minipoly_client.fullscreen.lobby.home import Home
from minipoly_client.fullscreen.typeahead import Typeahead
from minipoly_client.fullscreen.wish import Wish
from minipoly_client.launch import Launch
from minipoly_client.own_servers import OwnServers
from minipoly_client.trouble import MISHAPS

QUIT_KEYS = ("ctrl+c", "ctrl+q")
AnswerT = TypeVar("AnswerT")


class Minipoly(App[str]):
    """Its result is a sentence to leave in the terminal, if any."""

    TITLE = "minipoly"
    CSS_PATH = "minipoly.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding(",".join(QUIT_KEYS), "quit", show=False, priority=True)]

    def __init__(self, launch: Launch) -> None:
        # Unless it is told to keep to the terminal's own colours, Textual answers NO_COLOR with greys.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.launch = launch
        self.home = Home(open_for_choices=launch.command == "menu")
        self._wishes: asyncio.Queue[object] = asyncio.Queue()
        self.typeahead = Typeahead(self, super().on_event)
        if launch.command != "menu":
            self.typeahead.hold()
        self.last_word = ""
        self.rings_bell = launch.bell
        self.reason_to_stay: Callable[[], str] = str
        self._asking_to_quit = False
        self.register_theme(THEME)
        self.theme = THEME.name

    def get_default_screen(self) -> Screen[Any]:
        return self.home

    def on_ready(self) -> None:
        self.run_worker(self.typeahead.run())
        self.run_worker(self._lead())

    async def on_event(self, event: events.Event) -> None:
        typed = isinstance(event, events.Paste) or (isinstance(event, events.Key) and event.key not in QUIT_KEYS)
        if typed and not event.is_forwarded:
            self.typeahead.add(event)
        else:
            await super().on_event(event)

    def on_wish(self, wish: Wish) -> None:
        if self.screen is self.home:  # It takes a choice even before the flows have loaded.
            self.typeahead.hold()
        self._wishes.put_nowait(wish.what)

    async def next_wish(self) -> object:
        return await self._listen(self._wishes.get())

    async def ask(self, dialog: Screen[AnswerT], *, unexpected: bool = False) -> AnswerT:
        """Shows a dialog until it is answered. What was typed ahead does not answer one that is `unexpected`."""
        if unexpected:
            self.typeahead.discard()
        return await self._listen(self.push_screen_wait(dialog))

    async def _listen(self, answer: Awaitable[AnswerT]) -> AnswerT:
        """Keys get through while a flow waits for the user, and are kept back while it waits for a server."""
        self.typeahead.release()
        try:
            return await answer
        finally:
            self.typeahead.hold()

    async def go_home(self) -> None:
        """Closes every screen but the first, and drops what they still wished for."""
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        self._wishes = asyncio.Queue()
        self._asking_to_quit = False

    async def action_quit(self) -> None:
        """Leaves, but first says who depends on this program. Asked again meanwhile, it leaves at once."""
        reason = self.reason_to_stay()
        if self._asking_to_quit or not reason:
            self.exit(self.last_word)
            return
        from minipoly_client.fullscreen.controls.dialogs import Confirm

        self._asking_to_quit = True
        self.push_screen(Confirm("You are the host", reason, "Keep serving", "Stop serving, and exit"), self._quit_if)

    def _quit_if(self, sure: bool | None) -> None:
        self._asking_to_quit = False
        if sure:
            self.exit(self.last_word)

    async def _lead(self) -> None:
        with closing(OwnServers()) as own:
            if self.launch.command == "menu" and not self.launch.server:
                own.warm()
            # The menu answers to keys, and the server starts, while the other screens and their libraries load.
            await asyncio.to_thread(importlib.import_module, "minipoly_client.fullscreen.flows.lobby")
            from minipoly_client.fullscreen.flows.lobby import Lobby
            from minipoly_client.session import Session

            try:
                await Lobby(self, Session(self.launch, own)).run()
            except MISHAPS as mishap:
                self.exit(str(mishap), return_code=1)
