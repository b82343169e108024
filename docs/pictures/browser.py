"""Makes browser.png: a real game on a real server, as a desktop and a phone show it.

Run it from the top of the checkout: `.venv/bin/python -m docs.pictures.browser`.
It needs Chromium, and ImageMagick to join the two pictures and make the file small.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from docs.pictures.position import play_to_a_busy_board
from tests.browser.visitor import FLAGS, PHONE, Visitor
from tests.support import programs
from tests.support.servers import Server

PICTURE = Path(__file__).with_suffix(".png")
HEIGHT = 740


def photograph(server, browser, folder):
    code, tokens = play_to_a_busy_board(server)
    ada = Visitor(browser, server, viewport={"width": 1320, "height": HEIGHT}, color_scheme="light")
    bo = Visitor(browser, server, **PHONE | {"viewport": {"width": 360, "height": HEIGHT}}, color_scheme="dark")
    ada.sit(code, tokens[0])
    bo.sit(code, tokens[1], seat=1, name="Bo")
    bo.say("Your roll. Mind the houses!")
    bo.page.evaluate("scrollTo(0, 0)")
    for name, visitor in (("desktop", ada), ("phone", bo)):
        expect(visitor.log).to_contain_text("Mind the houses!")
        expect(visitor.page.get_by_text("Not connected")).to_have_count(0)
        visitor.page.screenshot(path=folder / f"{name}.png")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with Server(folder / "games.db", "--no-rate-limits") as server, sync_playwright() as playwright:
            photograph(server, playwright.chromium.launch(executable_path=programs.chromium(), args=FLAGS), folder)
        side_by_side = ["desktop.png", "-size", f"20x{HEIGHT}", "xc:none", "phone.png", "+append"]
        small = ["+dither", "-colors", "255", "-strip", f"PNG8:{PICTURE.resolve()}"]
        subprocess.run([shutil.which("magick") or "convert", *side_by_side, *small], cwd=folder, check=True)


if __name__ == "__main__":
    main()
