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

from minipoly_client.fullscreen.app import Minipoly
from minipoly_client.fullscreen.lobby.new_game import NewGameForm, Order
from minipoly_client.fullscreen.table.live import LiveTable
from minipoly_client.fullscreen.wish import Wish
from minipoly_client.launch import Launch
from minipoly_shared.actions import Autopilot
from minipoly_shared.games import NewGame

PICTURE = Path(__file__).with_suffix(".png")
WINDOW = (160, 48)
HOUSES = 6
GAME = NewGame(ruleset="classic", seats=["human", "computer", "computer", "expert"], computer_delay=0.05)

# Rich's SVG fetches a web font, and leaves hairlines between cells. This font's blocks fill a cell at this size.
LOOK = "<style>body{margin:0} svg{width:1400px} text{font:21px 'DejaVu Sans Mono',monospace}</style>"


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(300):
        while not condition():  # noqa: ASYNC110 (the app has no event to wait on)
            await asyncio.sleep(0.02)


async def lands_on_a_street(pilot: Pilot[str], table: LiveTable) -> bool:
    """Lets the autopilot play until houses stand, takes the seat back, and rolls."""
    pilot.app.post_message(Wish(Autopilot(on=True)))
    await until(lambda: table.scene.on_autopilot)
    await until(lambda: sum(deed.level for deed in table.scene.state.deeds) >= HOUSES and table.scene.state.turn == 1)
    await pilot.press("a")
    await until(lambda: table.scene.own_menu)
    menu = table.scene.own_menu
    if not menu or menu.default != "roll":
        return False
    await pilot.press("enter")
    await until(lambda: table.scene.own_menu != menu)
    return table.scene.board.squares[table.scene.state.player(0).position].kind == "street"


async def play() -> str:
    """Plays until there is a title deed to see, and returns the screen as SVG."""
    app = Minipoly(Launch(bell=False))
    async with app.run_test(size=WINDOW) as pilot:
        await pilot.press("1")
        await until(lambda: isinstance(app.screen, NewGameForm))
        app.post_message(Wish(Order(GAME, ["Ada"], "")))
        await until(lambda: isinstance(app.screen, LiveTable))
        table = app.screen
        assert isinstance(table, LiveTable)
        while not await lands_on_a_street(pilot, table):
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
