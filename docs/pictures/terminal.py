"""Makes terminal.png: the full-screen client, some rounds into a real game. Needs Chromium and ImageMagick.

Run it from the checkout: python docs/pictures/terminal.py
"""

import asyncio
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import sync_playwright
from textual.pilot import Pilot

from minipoly_client.core.config import GameConfig
from minipoly_client.fullscreen.app import Minipoly
from minipoly_client.fullscreen.new_game import NewGameForm
from minipoly_client.fullscreen.table.live import LiveTable
from minipoly_client.launch import Launch
from minipoly_shared.actions import Autopilot

PICTURE = Path(__file__).with_suffix(".png")
WINDOW = (160, 48)
HOUSES = 6
SITTERS = ["here", "computer", "computer", "expert"]

# Rich's SVG fetches a web font, and leaves hairlines between cells. This font's blocks fill a cell at this size.
LOOK = "<style>body{margin:0} svg{width:1400px} text{font:21px 'DejaVu Sans Mono',monospace}</style>"


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(300):
        while not condition():  # noqa: ASYNC110 (the app has no event to wait on)
            await asyncio.sleep(0.02)


async def lands_on_a_street(pilot: Pilot[str], screen: LiveTable) -> bool:
    """Lets the autopilot play until houses stand, takes the seat back, and rolls."""
    screen.game.send(Autopilot(on=True))
    await until(lambda: screen.table.on_autopilot)
    await until(lambda: sum(deed.level for deed in screen.table.state.deeds) >= HOUSES and screen.table.state.turn == 1)
    await until(lambda: screen.table.urgent)
    await pilot.press("a")
    await until(lambda: screen.table.own_menu)
    menu = screen.table.own_menu
    if not menu or menu.default != "roll":
        return False
    await pilot.press("enter")
    await until(lambda: screen.table.own_menu != menu)
    return screen.table.board.squares[screen.table.state.player(0).position].kind == "street"


async def play() -> str:
    """Plays until there is a title deed to see, and returns the screen as SVG."""
    app = Minipoly(Launch(name="Ada", bell=False))
    async with app.run_test(size=WINDOW) as pilot:
        await pilot.press("1")
        await until(lambda: isinstance(app.screen, NewGameForm))
        form = app.screen
        assert isinstance(form, NewGameForm)
        game = GameConfig(ruleset=form.rulesets["classic"], sitters=SITTERS, names=["Ada"], computer_delay=0.05)
        form.submitted.put_nowait(game)
        await until(lambda: isinstance(app.screen, LiveTable))
        screen = app.screen
        assert isinstance(screen, LiveTable)
        while not await lands_on_a_street(pilot, screen):
            pass
        await pilot.pause(2)
        return app.export_screenshot()


def photograph(svg: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(LOOK + re.sub(r"@font-face\s*{[^}]*}", "", svg))
        page.locator("svg").screenshot(path=PICTURE, omit_background=True)
    subprocess.run(["convert", PICTURE, "-strip", "+dither", "-colors", "255", f"PNG8:{PICTURE}"], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MINIPOLY_HOME"] = home
        photograph(asyncio.run(play()))
