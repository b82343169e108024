"""After the game: the dice check, the rematch and the replay."""

import hashlib
import hmac
import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, REFUSALS


@pytest.fixture(scope="module")
def finished(server):
    """A finished game, as its code, Ada's token, and what her browser would have saved."""
    game = server.create(settings={"round_limit": 4})
    code = game["code"]
    tokens = [server.join(code, "Ada", entropy="mine"), server.join(code, "Bo", entropy="theirs")]
    server.finish(code, tokens)
    return code, tokens[0], {"commitment": game["dice"]["commitment"], "entropy": "mine"}


def change_a_draw(record):
    roll = next(event for update in record["updates"] for event in update["events"] if "dice" in event)
    roll["dice"][0] = roll["dice"][0] % 6 + 1


def change_the_secret(record):
    record["game"]["dice"]["secret"] = "00" * 32


def drop_an_update(record):
    del record["updates"][3]


@pytest.mark.parametrize(
    ("tamper", "verdict"),
    [
        (lambda record: None, "The dice check out"),
        (change_a_draw, "do not check out: draw 0, in update 3,"),
        (change_the_secret, "do not check out: the secret does not fit"),
        (drop_an_update, "do not check out: update 4 is missing"),
    ],
)
def test_a_changed_record_fails_the_dice_check_and_says_where(ada, server, finished, tamper, verdict):
    code, token, saved = finished
    record = server.http.get(f"/games/{code}/record").json()
    tamper(record)
    ada.page.route("**/record?*", lambda route: route.fulfill(json=record))
    ada.sit(code, token, **saved)
    expect(ada.page.locator(".proof")).to_contain_text(verdict)


@pytest.mark.parametrize(("changed", "verdict"), [("commitment", "that you saved"), ("entropy", "was left out")])
def test_the_dice_check_holds_the_server_to_what_was_saved_at_joining(ada, finished, changed, verdict):
    code, token, saved = finished
    ada.sit(code, token, **saved | {changed: "other"})
    expect(ada.page.locator(".proof")).to_contain_text(re.compile(f"do not check out.*{verdict}"))


def test_someone_whose_join_was_refused_is_not_told_that_the_dice_were_rigged(ada, server):
    code = server.create()["code"]
    token = server.join(code, "Bo")
    ada.expects(REFUSALS)
    ada.open(f"/g/{code}").page.get_by_label("Your name").fill("Bo")
    ada.click("Take a seat")
    expect(ada.desk.get_by_role("alert")).not_to_be_empty()
    server.join(code, "Cy")
    server.act(code, token, type="resign").raise_for_status()
    expect(ada.page.locator(".proof")).to_contain_text("The dice check out")


def test_a_player_who_is_out_ranks_below_the_winner(ada, server):
    code, tokens = server.started()
    server.act(code, tokens[0], type="resign").raise_for_status()
    expect(ada.open(f"/g/{code}").page.locator(".chart li")).to_have_text(["Bo$200", "AdaOut"])


def test_a_replays_buttons_stay_below_the_board_at_the_last_step(visitors, server, finished):
    cy = visitors(server, **PHONE).open(f"/g/{finished[0]}?replay")
    place = cy.desk.bounding_box()["y"]
    cy.page.get_by_role("slider").press("End")
    expect(cy.log).to_contain_text(server.snapshot(finished[0])["state"]["result"]["text"])
    assert cy.desk.bounding_box()["y"] + cy.page.evaluate("scrollY") == pytest.approx(place)


def test_our_hashes_agree_with_pythons_at_every_length(ada):
    inputs = [bytes(range(length)) for length in range(200)]
    ours = ada.open().page.evaluate(
        """async (inputs) => {
            const { sha256, hmacSha256 } = await import("/static/proof/sha256.js");
            return inputs.map((bytes) => [...sha256(bytes), ...hmacSha256(bytes, bytes)]);
        }""",
        [list(each) for each in inputs],
    )
    assert ours == [list(hashlib.sha256(each).digest() + hmac.digest(each, each, "sha256")) for each in inputs]


def test_after_a_resignation_both_join_a_rematch_and_a_spectator_follows(ada, bo, visitors, server):
    code, tokens = server.started()
    ada.sit(code, tokens[0])
    bo.sit(code, tokens[1])
    cy = visitors(server).open(f"/g/{code}")
    ada.click("More", "Resign", "Resign")
    expect(bo.desk).to_contain_text("You win!")
    expect(cy.desk).to_contain_text("Bo wins: Ada resigned.")
    bo.button("Rematch").evaluate("button => { button.click(); button.click(); }")
    expect(cy.desk).to_contain_text("Waiting for 1 more player")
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
    bo.expects(REFUSALS)
    bo.sit(code, tokens[1])
    bo.click("Join the rematch")
    expect(bo.desk).to_contain_text("Waiting for 1 more player")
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
