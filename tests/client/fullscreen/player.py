"""Someone at a terminal: they read the screen and press keys, through Textual's pilot."""

import asyncio
import time
from contextlib import asynccontextmanager

from rich.cells import cell_len

from minipoly_client.fullscreen.app import Minipoly
from minipoly_client.fullscreen.table.screen import TableScreen
from minipoly_client.launch import Launch
from tests.servers import PATIENCE


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.press = pilot.press

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def table(self):
        return next((screen for screen in self.app.screen_stack if isinstance(screen, TableScreen)), None)

    @property
    def state(self):
        return self.table.scene.state

    async def until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            assert time.monotonic() < deadline, f"gave up waiting for {what}, at this screen:\n{self.text}"
            assert self.app._exception is None
            await asyncio.sleep(0.02)
        return value

    async def sees(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts), repr(texts))

    async def types(self, text):
        await self.press(*text)

    async def enters(self, text):
        """Pastes into the focused line, over what it held, and presses Enter."""
        self.app.focused.value = text
        await self.press("enter")

    async def picks(self, label):
        """Presses the number of the entry whose label holds that text."""

        def number():
            entries = getattr(self.app.focused, "entries", ())
            return next((str(at + 1) for at, (text, _) in enumerate(entries) if label in text.plain), None)

        await self.press(await self.until(number, f"the entry {label!r}"))

    async def clicks(self, text):
        await self.sees(text)
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if text in line)
        await self.pilot.click(offset=(cell_len(line[: line.index(text)]), y))


@asynccontextmanager
async def playing(command="menu", target="", size=(80, 24), **launch):
    async with Minipoly(Launch(command, target, **launch)).run_test(size=size, notifications=True) as pilot:
        yield Player(pilot)
