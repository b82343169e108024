"""Makes terminal.png: the full-screen client, some rounds into a real game. Needs Chromium and ImageMagick.

Run it from the top of the checkout: `.venv/bin/python -m docs.pictures.terminal`.
"""

import asyncio
import os
import re
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from docs.pictures.position import play_to_a_busy_board
from minipoly_client.fullscreen.app import Minipoly
from minipoly_client.fullscreen.table.live import LiveTable
from minipoly_client.launch import Launch
from tests.support import programs
from tests.support.servers import Server
from tests.support.waiting import until

PICTURE = Path(__file__).with_suffix(".png")
WINDOW = (160, 48)

# Rich's SVG fetches a web font, and leaves hairlines between cells. This font's blocks fill a cell at this size.
LOOK = "<style>body{margin:0} svg{width:1400px} text{font:21px 'DejaVu Sans Mono',monospace}</style>"


async def screen_of(link: str, key: str) -> str:
    """As SVG."""
    app = Minipoly(Launch("join", link, key=key, bell=False))
    async with app.run_test(size=WINDOW) as pilot:
        await until(lambda: isinstance(app.screen, LiveTable))
        await pilot.pause(3)
        return app.export_screenshot()


def photograph(svg: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=programs.chromium()).new_page()
        page.set_content(LOOK + re.sub(r"@font-face\s*{[^}]*}", "", svg))
        page.locator("svg").screenshot(path=PICTURE, omit_background=True)
    subprocess.run(["convert", PICTURE, "-strip", "+dither", "-colors", "255", f"PNG8:{PICTURE}"], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Server(Path(home) / "games.db", "--no-rate-limits") as server:
        os.environ["MINIPOLY_HOME"] = home
        code, tokens = play_to_a_busy_board(server)
        with server.socket(code, tokens[1]):
            photograph(asyncio.run(screen_of(f"{server.url}/g/{code}", tokens[0])))
