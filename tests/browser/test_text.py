"""Text for people: it comes from the catalogue, and names stay in their places."""

import json
import re

from playwright.sync_api import expect

from tests.browser.visitor import answer, play_until, serve_frames, standing_menu
from tests.support.paths import SAMPLES

RECORD = SAMPLES / "record-1.json"
NAMES = ["علي", "יוסי 2!"]

# The texts of the nodes that have Hebrew or Arabic letters but are not a `bdi` of their own.
NOT_ISOLATED = r"""
    () => {
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        const found = [];
        while (walker.nextNode()) {
            const { data, parentNode } = walker.currentNode;
            const isAlone = parentNode.localName === "bdi" && !/[a-z$]/.test(data);
            if (/[\u0590-\u06ff]/.test(data) && !isAlone) found.push(data);
        }
        for (const { ariaLabel } of document.querySelectorAll("[aria-label]")) {
            if (/[\u0590-\u06ff]/.test(ariaLabel.replace(/\u2068.*?\u2069/g, ""))) found.push(ariaLabel);
        }
        return found;
    }
"""
# A line's runs of text, in the order in which they are drawn from left to right.
LEFT_TO_RIGHT = """
    (line) => [...line.childNodes].map((node) => {
        const range = document.createRange();
        range.selectNodeContents(node);
        return [range.getBoundingClientRect().left, node.textContent];
    }).sort(([one], [other]) => one - other).map(([, text]) => text).join("")
"""


def pay_the_other_player(server, code, tokens):
    """Seat 0 buys one of seat 1's deeds for $50."""
    answer(server, code, tokens, "trade")
    deed = next(deed["position"] for deed in server.snapshot(code)["state"]["deeds"] if deed["owner"] == 1)
    answer(server, code, tokens, "offer:1", give_cash=50, take=[str(deed)])
    answer(server, code, tokens, "accept")


def test_right_to_left_names_are_isolated_wherever_they_are_drawn(visitors, own_server):
    code, tokens = own_server.started("classic", preset="quick", names=NAMES, public=True)
    ada = visitors(own_server)
    page = ada.page
    ada.sit(code, tokens[0], name=NAMES[0])
    pay_the_other_player(own_server, code, tokens)
    payment = ada.log.locator('[data-kind="payment"] > :last-child').last
    assert payment.evaluate(LEFT_TO_RIGHT).startswith(f"{NAMES[0]} pays {NAMES[1]} $50")
    ada.option("trade").click()
    ada.option("offer:1").wait_for()
    ada.say("hello")
    page.locator(".player").last.click()
    assert page.evaluate(NOT_ISOLATED) == []

    listed = ada.open().page.get_by_role("region", name="Public games").locator("small")
    assert listed.evaluate(LEFT_TO_RIGHT) == ", ".join(NAMES) + " (not connected)"
    assert page.evaluate(NOT_ISOLATED) == []

    ada.sit(code, tokens[0], name=NAMES[0])
    play_until(own_server, code, tokens, "roll", seat=1)
    expect(ada.panel).to_contain_text(f"Waiting for {NAMES[1]}")
    assert page.evaluate(NOT_ISOLATED) == []
    own_server.act(code, tokens[1], type="resign").raise_for_status()
    expect(page.locator(".proof")).to_be_visible()
    assert page.evaluate(NOT_ISOLATED) == []


def test_a_player_called_the_bank_has_a_players_colour_in_the_log_and_on_a_deed(ada, server):
    code, tokens = server.started("classic", preset="quick", names=["Ada", "the bank"])
    pay_the_other_player(server, code, tokens)
    payment = ada.open(f"/g/{code}").log.locator('[data-kind="payment"]').last
    expect(payment).to_contain_text(re.compile("Ada pays .the bank. \\$50"))
    expect(payment.locator("bdi", has_text="the bank")).to_have_css("text-decoration-color", "rgb(36, 107, 216)")
    expect(ada.page.locator(".player .piece").last).to_have_css("background-color", "rgb(36, 107, 216)")
    ada.button(re.compile("Owned by the bank")).first.click()
    expect(ada.dialog.locator("b bdi").first).to_have_css("text-decoration-color", "rgb(36, 107, 216)")


def test_a_record_from_the_first_release_is_shown_in_its_english(ada):
    record = json.loads(RECORD.read_text(encoding="utf-8")) | {"next": None}
    ada.page.route("**/record?*", lambda route: route.fulfill(json=record))
    ada.open(f"/g/{record['game']['code']}?replay").page.get_by_role("slider").press("End")
    expect(ada.log).to_contain_text(record["updates"][-1]["state"]["result"]["text"])


def test_a_menu_from_the_first_release_says_whom_it_waits_for(ada, server):
    code, _ = server.started()
    snapshot = server.snapshot(code)
    snapshot["state"]["menu"] = {key: standing_menu(server, code)[key] for key in ("id", "seat", "prompt", "details")}
    serve_frames(ada, snapshot)
    expect(ada.open(f"/g/{code}").page.locator("#prompt")).to_have_text("Waiting for Ada.")
