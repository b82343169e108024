"""The main path and the layout, in Chromium, Firefox and WebKit. Set PICTURES to a folder to keep each screen."""

import os
from contextlib import closing

import pytest

from tests.browser import engines
from tests.browser.layout import CUT_RENTS, EIGHT, IS_ON_TOP, crowded_pieces
from tests.browser.visitor import FIRST_OPTION, choices, play_until
from tests.support.waiting import PATIENCE, eventually

pytestmark = pytest.mark.browser

NAME, CHAT, BID = "input[name=name]", ".log-and-chat input", ".action-panel input[type=number]"
SIZES = [(360, 640), (1280, 800), (1280, 862)]
BOX = "(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()"
BOXES = "(selector) => [...document.querySelectorAll(selector)].map((node) => node.getBoundingClientRect().toJSON())"


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def shared_window(request, engine, tmp_path_factory):
    if engine == "chromium":
        with closing(request.getfixturevalue("browser").new_page()) as page:
            page.set_default_timeout(PATIENCE * 1000)
            yield engines.PlaywrightWindow(page)
    else:
        with getattr(engines, engine)(tmp_path_factory.mktemp(engine)) as window:
            yield window


@pytest.fixture
def window(shared_window):
    shared_window.resize(1280, 800)
    yield shared_window
    shared_window.open("about:blank")


@pytest.fixture
def each_size(window, engine):
    """Shows the screen at each size, where it must not scroll sideways."""

    def sizes(screen):
        for width, height in SIZES:
            window.resize(width, height)
            if folder := os.environ.get("PICTURES"):
                window.screenshot(f"{folder}/{screen}-{width}x{height}-{engine}.png")
            assert window.run("() => document.documentElement.scrollWidth") <= width, screen
            yield width, height

    return sizes


def is_in_view(window, selector):
    box, (width, height) = window.run(BOX, selector), window.run("() => [innerWidth, innerHeight]")
    return min(box["left"], box["top"], width - box["right"], height - box["bottom"]) >= 0


def join_first(window, server, others, ruleset="classic", **body):
    """Takes the first seat by the game's link. Returns the code, and everyone's token."""
    code = server.create(ruleset, seats=["human"] * (1 + len(others)), **body)["code"]
    window.open(f"{server.url}/g/{code}")
    window.enter(NAME, "Ada")
    window.sees(CHAT)
    token = window.run("(code) => JSON.parse(localStorage[`minipoly:/:seat:${code}`]).token", code)
    tokens = [token, *(server.join(code, name) for name in others)]
    window.sees(FIRST_OPTION)
    return code, tokens


def test_the_first_page_makes_a_game_with_an_invitation(window, server, each_size):
    window.open(server.url)
    window.sees(NAME)
    list(each_size("home"))
    window.run("(name) => void (document.querySelector(name).value = 'Ada')", NAME)
    window.click(".ways .primary + .primary")
    window.sees(".invitation")
    code = window.run("() => location.pathname").rsplit("/", 1)[1]
    assert [player["name"] for player in server.snapshot(code)["state"]["players"]] == ["Ada"]
    assert window.run("() => document.querySelector('.invitation img').decode().then(() => true)")
    for width, _ in each_size("invitation"):
        assert is_in_view(window, ".ring" if width > 360 else ".invitation img")


def test_a_game_is_played_through_a_reload_and_a_restart_and_its_dice_check_out(window, own_server, each_size):
    server = own_server
    code, tokens = join_first(window, server, ["Bo"], "ten", settings={"starting_cash": 2000})
    window.click(FIRST_OPTION)
    window.sees(".log", "rolls")
    window.open(f"{server.url}/g/{code}")
    window.enter(CHAT, "good luck")
    window.sees(".log", "good luck")

    server.kill()
    window.sees(".banner", "Reconnecting")
    server.start()
    eventually(lambda: not window.text(".banner").strip(), "the page to reconnect")
    menu = play_until(server, code, tokens, "roll")["id"]
    server.act(code, tokens[1], type="chat", text="your turn")
    window.sees(".log", "your turn")
    window.click(FIRST_OPTION)
    assert eventually(lambda: choices(server, code).get(menu))["option"] == "roll"

    server.act(code, tokens[1], type="resign").raise_for_status()
    window.sees(".proof", "The dice check out")
    list(each_size("result"))


@pytest.mark.parametrize("players", [2, 3, 8])
def test_the_whole_board_and_the_roll_are_in_view(window, server, each_size, players):
    join_first(window, server, EIGHT[1:players], preset="quick")
    for width, height in each_size(f"table-of-{players}"):
        assert is_in_view(window, ".ring")
        assert is_in_view(window, FIRST_OPTION)
        assert window.run(BOX, ".ring")["width"] > 0.7 * min(width, height)
        eventually(lambda: not crowded_pieces(window.run(BOX, ".square"), window.run(BOXES, ".pieces .piece")))
        assert window.text(".tag.owned")
        assert window.run(f"() => ({CUT_RENTS})([...document.querySelectorAll('.tag.owned')])") == []


def test_a_live_table_has_its_trade_screen_and_its_bids_in_view(window, staged_server, each_size):
    code, tokens = join_first(window, staged_server, EIGHT[1:4], settings={"live": True})

    def is_on_top(selector):
        return window.run(f"(selector) => ({IS_ON_TOP})(document.querySelector(selector))", selector)

    for _ in each_size("live"):
        window.click(".any-time button + button")
        window.click(".trade-side + .trade-side .good input")
        for part in (".trade-side .good", ".trade-side + .trade-side .good", ".summary-lines", ".actions button"):
            assert is_on_top(part), part
        window.click(".close")
    staged_server.act(code, tokens[0], type="control", id="stage:auction").raise_for_status()
    window.sees(".bidding")
    for _ in each_size("auction"):
        assert is_on_top(".bidding .primary")
        assert is_on_top("[role=timer]")


def test_the_wheel_over_a_bid_leaves_it_as_it_was(window, server):
    code, tokens = join_first(window, server, ["Bo"])
    play_until(server, code, tokens, "bid_more")
    window.open(f"{server.url}/g/{code}")
    window.click("[data-option=bid_more]")
    window.click(BID)
    value = "(selector) => document.querySelector(selector).value"
    before = window.run(value, BID)
    window.run("() => addEventListener('wheel', () => setTimeout(() => (window.turned = true)))")
    eventually(lambda: window.turn_wheel(BID) or window.run("() => window.turned"), "the wheel to turn")
    assert window.run(value, BID) == before
    assert window.run("(selector) => document.querySelector(selector).matches(':focus:read-write')", BID)


@pytest.mark.parametrize(("seconds", "is_long"), [(60, False), (0, True), (86_400, True)])
def test_only_safaris_engine_warns_that_it_may_forget_the_seat_of_a_long_game(window, server, engine, seconds, is_long):
    join_first(window, server, ["Bo"], "ten", turn_seconds=seconds)
    assert ("seven days" in window.text("#toast")) is (is_long and engine == "webkit")
