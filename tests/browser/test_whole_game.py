import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import FIRST_OPTION, HOST, OUTAGES, choices, standing_menu
from tests.support.relay import Relay
from tests.support.servers import Server
from tests.support.waiting import PATIENCE


def make_a_choice(visitor):
    """Waits for a menu and takes its first option. Returns False if the game ended instead."""
    ready = visitor.page.locator(FIRST_OPTION)
    over = visitor.page.locator(".outcome")
    expect(ready.or_(over)).to_be_visible()
    if over.is_visible():
        return False
    ready.click()
    return True


def test_a_browser_plays_a_terminal_through_a_reload_and_a_restart(visitors, own_server, tmp_path):
    ada = visitors(own_server, reduced_motion="no-preference")
    ada.new_game()
    ada.page.get_by_text("House rules and timing").click()
    ada.page.get_by_label("Round limit").fill("7")
    ada.page.get_by_label("Starting cash").fill("2000")
    ada.click("Start the game")
    code = ada.code()
    (tmp_path / "keys").write_text("1\n" * 200)
    command = [sys.executable, "-m", "minipoly_client", "join", f"{own_server.url}/g/{code}", "--name", "Bo", "--plain"]
    with (tmp_path / "keys").open() as keys, (tmp_path / "screen").open("w") as screen:
        home = {**os.environ, "MINIPOLY_HOME": str(tmp_path / "bo")}
        terminal = subprocess.Popen(command, stdin=keys, stdout=screen, stderr=screen, env=home)
    try:
        expect(ada.log).to_contain_text("Bo joins")
        ada.click("Start the game")
        assert make_a_choice(ada)
        expect(ada.log).to_contain_text("Ada rolls")
        ada.page.reload()
        assert make_a_choice(ada)
        assert ada.errors() == []

        ada.expects(OUTAGES)
        own_server.kill()
        expect(ada.banner).to_contain_text("Reconnecting")
        own_server.start()
        expect(ada.banner).to_be_empty()
        while make_a_choice(ada):
            pass
        assert terminal.wait(PATIENCE) == 0
    finally:
        terminal.kill()

    result = own_server.snapshot(code)["state"]["result"]["text"]
    assert result in " ".join((tmp_path / "screen").read_text().split())
    expect(ada.panel).to_contain_text(result)
    expect(ada.panel).to_contain_text(re.compile("The dice check out.*entropy saved with your seat matched"))
    expect(ada.page.locator(".chart polyline")).to_have_count(2)
    assert {choice["by"] for choice in choices(own_server, code).values()} == {"player"}


def test_a_game_is_made_and_played_by_keyboard_alone(ada, server):
    keys = ada.open().page.keyboard

    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(60):
            if target.evaluate("node => node === document.activeElement"):
                return
            keys.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    tab_to(ada.page.get_by_label("Your name"))
    keys.type("Ada")
    tab_to(ada.page.get_by_role("combobox", name="Game"))
    keys.press("Home")
    tab_to(ada.button("Choose players, rules and clocks"))
    keys.press("Enter")
    tab_to(ada.page.get_by_label("Seat 2"))
    keys.press("ArrowDown")
    tab_to(ada.page.get_by_text("House rules and timing"))
    keys.press("Enter")
    tab_to(ada.page.get_by_label("Round limit"))
    keys.type("2\n")

    expect(ada.option("roll")).to_be_focused()
    keys.press("?")
    expect(ada.dialog).to_contain_text("Two players take turns")
    keys.press("Escape")
    ready, over = ada.page.locator('.option[aria-disabled="false"]:focus'), ada.page.locator(".outcome")
    while expect(ready.or_(over)).to_be_visible() or not over.is_visible():
        keys.press("Enter")
    assert server.snapshot(ada.code())["state"]["result"]["reason"] == "round_limit"

    tab_to(ada.button(re.compile(r"^Go\.")))
    keys.press("ArrowUp")
    keys.press("Enter")
    expect(ada.dialog).to_contain_text("Lake House")


@pytest.mark.parametrize("strip", [True, False], ids=["stripped", "passed on"])
def test_everything_works_under_a_proxys_sub_path(visitors, tmp_path, strip):
    with Relay(prefix="/games/poly", strip=strip) as relay:
        public_url = f"http://{HOST}:{relay.port}/games/poly"
        with Server(tmp_path / "games.db", "--public-url", public_url) as server:
            relay.target = server.port
            ada, bo = visitors(relay, prefix="/games/poly").open(), visitors(relay, prefix="/games/poly")
            ada.page.get_by_label("Your name").fill("Ada")
            ada.click("Play with friends")
            code = ada.code()
            expect(ada.page.get_by_label("Link to this game")).to_have_value(f"{public_url}/g/{code}")
            assert ada.page.get_by_alt_text("QR code").evaluate("image => image.decode().then(() => true)")
            bo.join(f"{code}/", "Bo")
            ada.click("Start the game")
            expect(bo.log).to_contain_text("The game begins")
            first = standing_menu(server, code)
            (ada, bo)[first["seat"]].option("roll").click()
            expect(bo.log).to_contain_text("rolls")
            assert choices(server, code)[first["id"]]["option"] == "roll"
            ada.page.close()
            bo.page.close()
