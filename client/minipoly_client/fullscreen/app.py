"""The application: a stack of screens, and one worker that leads the user through them."""

import asyncio
import importlib
import os
from collections.abc import Callable
from typing import Any, ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from minipoly_client.fullscreen.art.palette import THEME
from minipoly_client.fullscreen.lobby.home import Home
from minipoly_client.fullscreen.wish import Wish
from minipoly_client.launch import Launch

LOBBY = "minipoly_client.fullscreen.flows.lobby"


class Minipoly(App[str]):
    """Its result is a sentence to leave in the terminal, if any."""

    TITLE = "minipoly"
    CSS_PATH = "minipoly.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True)]

    def __init__(self, launch: Launch) -> None:
        # Unless it is told to keep to the terminal's own colours, Textual answers NO_COLOR with greys.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.launch = launch
        self.home = Home(open_for_choices=launch.command == "menu")
        self.wishes: asyncio.Queue[object] = asyncio.Queue()
        self.last_word = ""
        self.rings_bell = launch.bell
        self.reason_to_stay: Callable[[], str] = str
        self._asking_to_quit = False
        self.register_theme(THEME)
        self.theme = THEME.name

    def get_default_screen(self) -> Screen[Any]:
        return self.home

    def on_ready(self) -> None:
        self.run_worker(self._lead())

    def on_wish(self, wish: Wish) -> None:
        self.wishes.put_nowait(wish.what)

    async def go_home(self) -> None:
        """Closes every screen but the first, and drops what they still wished for."""
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        self.wishes = asyncio.Queue()
        self._asking_to_quit = False

    async def action_quit(self) -> None:
        """Leaves, but first says who depends on this program. Asked again meanwhile, it leaves at once."""
        reason = self.reason_to_stay()
        if self._asking_to_quit or not reason:
            self.exit(self.last_word)
            return
        from minipoly_client.fullscreen.controls.dialogs import Pick

        self._asking_to_quit = True
        answers = [("Keep serving", False), ("Stop serving, and exit", True)]
        self.push_screen(Pick("You are the host", reason, answers), self._quit_if)

    def _quit_if(self, sure: bool | None) -> None:
        self._asking_to_quit = False
        if sure:
            self.exit(self.last_word)

    async def _lead(self) -> None:
        # The menu is on the screen, and answers to keys, while the network's libraries load.
        await asyncio.to_thread(importlib.import_module, LOBBY)
        from minipoly_client.fullscreen.flows.lobby import lead

        await lead(self)
