"""The review's page, and the hint."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, REFUSALS


@pytest.fixture(scope="module")
def code(server):
    code, tokens = server.started("mini", ["Ada", "<b>" + "W" * 21], settings={"round_limit": 12})
    server.finish(code, tokens)
    return code


def test_from_the_result_to_the_review_to_a_moment_in_the_replay_and_back(visitors, server, code):
    page = visitors(server, **PHONE).open(f"/g/{code}").page
    page.get_by_role("link", name="How it was won").click()
    expect(page.get_by_role("img", name="chance of winning").locator("polyline")).to_have_count(2)
    expect(page.get_by_role("rowheader").last).to_contain_text("<b>WWW")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    moment = server.review(code)["moments"][-1]
    page.get_by_role("link", name="Turning point").last.click()
    expect(page.locator(".action-panel")).to_contain_text(f"Step {moment['seq'] - 1} of")
    page.get_by_role("link", name="How it was won").click()
    expect(page.get_by_role("link", name="Turning point").last).to_contain_text(moment["text"])


def test_it_shows_progress_and_then_the_figures_alone_if_there_are_no_chances(ada, server, code):
    players = [{"seat": seat, "rent_earned": 7, "rent_paid": 7} for seat in (0, 1)]
    reply = {"status": 202, "json": {"progress": 0.25}}
    ada.page.route("**/review", lambda route: route.fulfill(**reply))
    expect(ada.open(f"/g/{code}?review").page.get_by_role("progressbar")).to_have_js_property("value", 0.25)
    reply = {"json": {"chances": [], "moments": [], "players": players, "notice": "Figures alone."}}
    expect(ada.page.locator(".review")).to_contain_text(re.compile(r"Figures alone\..*Rent in.*\$7"))


def test_a_running_game_has_no_review_yet(ada, server):
    ada.expects(REFUSALS)
    ada.open(f"/g/{server.started()[0]}?review")
    expect(ada.page.get_by_role("main")).to_contain_text("once the game is over")


def test_a_hint_is_in_view_on_a_phone(visitors, server):
    ada = visitors(server, **PHONE)
    code, [token] = server.started("mini", ["Ada"], seats=["human", "computer"])
    ada.sit(code, token)
    ada.click("More", "Ask for a hint")
    expect(ada.panel.get_by_text("Roll: there is nothing better")).to_be_in_viewport()
