"""The application. It draws the main menu first, and loads everything else behind it."""

import asyncio
import importlib
import sys
from contextlib import closing

from minipoly_client.core.own_servers import OwnServers
from minipoly_client.fullscreen.shell import Shell
from minipoly_client.launch import Launch


class Minipoly(Shell):
    CSS_PATH = "minipoly.tcss"

    def __init__(self, launch: Launch, own: OwnServers | None = None) -> None:
        super().__init__(at_menu=launch.command == "menu", bell=launch.bell)
        self._launch, self._own = launch, own or OwnServers()

    def on_ready(self) -> None:
        self.run_worker(self.typeahead.run())
        self.run_worker(self._run_flows())

    async def _run_flows(self) -> None:
        with closing(self._own) as own:
            if self._launch.command == "menu" and not self._launch.server:
                own.warm()
            # The menu answers to keys, and the server starts, while the other screens and their libraries load.
            for module in ("minipoly_client.fullscreen.frontend", "httpcore"):  # httpx loads it only on first use.
                await asyncio.to_thread(importlib.import_module, module)
            from minipoly_client.core.session import Session
            from minipoly_client.fullscreen.frontend import FullScreen

            await FullScreen(self, Session(self._launch, own)).run()


def run(launch: Launch, own: OwnServers) -> int:
    """Runs until the user leaves, and returns the exit code."""
    app = Minipoly(launch, own)
    if last_word := app.run():
        print(last_word, file=sys.stderr if app.return_code else sys.stdout)
    return app.return_code or 0
