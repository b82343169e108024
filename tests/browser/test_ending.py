"""After the game: the dice check, the rematch and the replay."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, REFUSALS, serve_frames


@pytest.fixture(scope="module")
def finished(server):
    """A finished game, as its code, Ada's token, and what her browser would have saved."""
    game = server.create(settings={"round_limit": 4})
    code = game["code"]
    tokens = [server.join(code, "Ada", entropy="mine"), server.join(code, "Bo", entropy="theirs")]
    server.finish(code, tokens)
    return code, tokens[0], {"commitment": game["dice"]["commitment"], "entropy": "mine"}


def test_the_dice_are_checked_against_the_record_and_what_was_saved_at_joining(ada, server, finished):
    code, token, saved = finished
    proof = ada.page.locator(".proof")
    ada.sit(code, token, **saved)
    expect(proof).to_contain_text("The dice check out")
    ada.sit(code, token, **saved | {"entropy": "theirs"})
    expect(proof).to_contain_text("do NOT check out. The entropy of Ada's seat")
    record = server.http.get(f"/games/{code}/record").json()
    record["updates"][-1]["dice"]["commitment"] = "0" * 64
    ada.page.route("**/record?*", lambda route: route.fulfill(json=record))
    ada.sit(code, token, **saved)
    expect(proof).to_contain_text(f"do NOT check out. Update {len(record['updates'])} announces another commitment")


def test_someone_whose_join_was_refused_is_not_told_that_the_dice_were_rigged(ada, server):
    code = server.create()["code"]
    token = server.join(code, "Bo")
    ada.expects(REFUSALS)
    ada.open(f"/g/{code}").page.get_by_label("Your name").fill("Bo")
    ada.click("Take a seat")
    expect(ada.panel.get_by_role("alert")).not_to_be_empty()
    server.join(code, "Cy")
    server.act(code, token, type="resign").raise_for_status()
    expect(ada.page.locator(".proof")).to_contain_text("The dice check out")


def test_those_who_are_out_are_listed_by_how_long_they_lasted(ada, server):
    names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
    code, tokens = server.started("classic", names=names, seats=["human"] * 8)
    for seat in [3, 0, 7, 1, 6, 2, 4]:
        server.act(code, tokens[seat], type="resign").raise_for_status()
    rows = ada.open(f"/g/{code}").page.locator(".standings li")
    expect(rows).to_have_text(["Flo$1500", "EdOut", "CyOut", "GusOut", "BoOut", "HalOut", "AdaOut", "DiOut"])


@pytest.mark.parametrize(
    ("places", "shown"),
    [({"places": [[1, 2], [0]]}, ["1 Bo", "1 Cy", "3 Ada"]), ({}, ["1 Cy", "2 Bo", "3 Ada"])],
    ids=["a tie shares a place", "the first release's results go by worth"],
)
def test_the_places_are_numbered(ada, server, places, shown):
    code, tokens = server.started("classic", names=["Ada", "Bo", "Cy"], seats=["human"] * 3)
    for token in tokens[:2]:
        server.act(code, token, type="resign").raise_for_status()
    snapshot = server.snapshot(code)
    snapshot["state"]["players"][1] |= {"out": False, "worth": 1}
    snapshot["state"]["result"] = {"winners": [2], "reason": "round_limit", "text": "Cy wins.", **places}
    serve_frames(ada, snapshot)
    rows = ada.open(f"/g/{code}").page.locator(".standings li")
    expect(rows).to_have_count(3)
    assert rows.evaluate_all("rows => rows.map((row) => `${row.value} ${row.firstChild.textContent}`)") == shown


def test_a_replays_buttons_stay_below_the_board_at_the_last_step(visitors, server, finished):
    cy = visitors(server, **PHONE).open(f"/g/{finished[0]}?replay")
    place = cy.panel.bounding_box()["y"]
    cy.page.get_by_role("slider").press("End")
    expect(cy.log).to_contain_text(server.snapshot(finished[0])["state"]["result"]["text"])
    assert cy.panel.bounding_box()["y"] + cy.page.evaluate("scrollY") == pytest.approx(place)


def test_after_a_resignation_both_join_a_rematch_and_a_spectator_is_asked_along(ada, bo, visitors, server):
    code, tokens = server.started()
    ada.sit(code, tokens[0])
    bo.sit(code, tokens[1])
    cy = visitors(server).open(f"/g/{code}")
    ada.click("More", "Resign", "Resign")
    expect(bo.panel).to_contain_text("You win!")
    expect(cy.panel).to_contain_text("Bo wins: Ada resigned.")
    expect(bo.button("Rematch")).to_be_enabled()
    bo.button("Rematch").evaluate("button => { button.click(); button.click(); }")
    expect(cy.button("Watch the rematch")).to_be_visible()
    assert cy.code() == code
    cy.click("Watch the rematch")
    expect(cy.button("Play instead")).to_be_visible()
    ada.click("Join the rematch")
    for visitor in (ada, bo, cy):
        expect(visitor.log).to_contain_text("The game begins. Bo goes first.")
        assert visitor.code() == server.snapshot(code)["state"]["next_game"]


def test_a_rematch_that_expired_can_still_be_taken_up(bo, server):
    code, tokens = server.started()
    server.act(code, tokens[0], type="resign").raise_for_status()
    server.act(code, tokens[0], type="rematch").raise_for_status()
    rematch = server.snapshot(code)["state"]["next_game"]
    server.expire(rematch)
    bo.sit(code, tokens[1])
    bo.click("Join the rematch")
    expect(bo.panel).to_contain_text("Waiting for 1 more player")
    assert bo.code() == rematch


def test_a_replay_steps_seeks_and_plays_to_the_end(ada, server, finished):
    code, _, _ = finished
    result = server.snapshot(code)["state"]["result"]["text"]
    ada.open(f"/g/{code}").page.get_by_role("link", name="Replay").click()
    ada.click("Next")
    expect(ada.log).to_contain_text("Ada rolls")
    ada.page.keyboard.press("ArrowLeft")
    expect(ada.log).not_to_contain_text("Ada rolls")
    ada.page.get_by_role("slider").press("End")
    expect(ada.log).to_contain_text(result)
    ada.click("Back", "Back")
    expect(ada.log).not_to_contain_text(result)
    ada.click("Play")
    expect(ada.log).to_contain_text(result)
