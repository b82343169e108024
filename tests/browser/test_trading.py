"""The trade screen, and the standing offers of a live table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.layout import IS_ON_TOP
from tests.browser.visitor import PHONE, StagedGame, answer


def tick(visitor, *names):
    for name in names:
        visitor.dialog.get_by_role("checkbox", name=name).check()


def summary(visitor):
    return visitor.dialog.get_by_role("status")


def test_a_phone_shows_both_sides_the_summary_the_clock_and_the_refusal_at_once(visitors, staged_server):
    ada = StagedGame(staged_server, 8).seat(visitors, **PHONE)
    ada.click("Trade")
    tick(ada, "Lark Rise", "Elm Yard")
    expect(ada.dialog.get_by_role("group", name="You give")).to_contain_text("Railroads The rest: Bo, for sale")
    expect(summary(ada).locator("p")).to_have_text(
        [
            "You give: Lark Rise.",
            "You get: Elm Yard.",
            "You would have the whole Sky group.",
            "Bo would have the whole Ruby group.",
        ]
    )
    ada.page.get_by_label("Cash that you get").fill("5000")
    ada.click("Send the offer")
    refusal = ada.dialog.get_by_role("alert")
    expect(refusal).to_have_text("Bo has only $1500.")
    sides = [ada.dialog.get_by_role("group", name=name) for name in ("You give", "You get")]
    for part in [*sides, summary(ada), refusal, ada.dialog.get_by_role("timer"), ada.button("Send the offer")]:
        assert part.evaluate(IS_ON_TOP), part


def test_an_offer_out_of_turn_is_countered_with_its_changes_marked_and_accepted(visitors, staged_server):
    game = StagedGame(staged_server)
    ada, bo = game.seat(visitors, **PHONE), game.seat(visitors, 1)
    bo.click("Trade")
    tick(bo, "Elm Yard", "Lark Rise")
    bo.click("Send the offer")
    ada.click("Offer from Bo", "Counter")
    ada.dialog.get_by_role("checkbox", name="Lark Rise").uncheck()
    tick(ada, "Wind Farm")
    ada.click("Send the offer")
    bo.click("Counter-offer from Ada")
    expect(bo.dialog.locator("ins")).to_contain_text(["Wind Farm"])
    expect(bo.dialog.locator("del")).to_contain_text(["Lark Rise"])
    bo.click("Accept")
    expect(bo.dialog).to_be_hidden()
    assert [game.deeds("owner")[position] for position in (9, 12, 21)] == [0, 1, 0]


def test_offers_are_declined_and_withdrawn(visitors, staged_server):
    game = StagedGame(staged_server, 3)
    game.use(0, "offer:1", give_cash=5)
    game.use(2, "offer:0", give=["11"])
    ada = game.seat(visitors)
    ada.click("Your offer to Bo", "Withdraw the offer", "Offer from Cy", "Decline")
    expect(ada.page.locator(".offers button")).to_have_count(0)
    assert (len(game.events("withdraw")), len(game.events("decline"))) == (1, 1)


def test_a_key_meant_for_an_offer_that_has_just_gone_does_nothing(visitors, staged_server):
    game = StagedGame(staged_server)
    game.use(1, "offer:0", give=["9"])
    ada = game.seat(visitors)
    ada.click("Offer from Bo")
    ada.button("Accept").focus()
    game.use(1, f"withdraw:{game.state['offers'][0]['id']}")
    expect(ada.dialog).to_contain_text("no longer stands")
    ada.page.keyboard.type("\n1")
    ada.say("gone")  # The server answers in order, so it has dealt with anything that the keys sent.
    assert game.events("choice") == game.events("trade") == []


@pytest.mark.parametrize("live", [True, False], ids=["live", "by menu"])
def test_a_draft_outlives_a_resignation_and_a_closed_screen(visitors, staged_server, live):
    game = StagedGame(staged_server, 4, live=live)
    ada = game.seat(visitors)
    ada.click("Trade" if live else "Propose a trade")
    ada.click("Di")
    tick(ada, "Lark Rise")
    ada.page.get_by_label("Cash that you get").fill("25")
    game.use(2, "resign")
    expect(ada.button("Cy")).to_be_hidden()
    ada.page.keyboard.type("0")
    ada.click("Close")
    if not live:
        while game.state["menu"]["kind"] == "auction":
            answer(staged_server, game.code, game.tokens, "pass")
    ada.click("Trade" if live else re.compile("Make Di an offer"))
    ada.click("Send the offer")
    expect(ada.log).to_contain_text("Ada offers Di Lark Rise (Ruby, $220) in return for $250.")


def test_a_draft_says_what_it_has_lost_and_outlives_the_offer_that_it_counters(visitors, staged_server):
    game = StagedGame(staged_server)
    game.use(1, "offer:0", give=["1", "9"], take=["21"])
    ada = game.seat(visitors)
    ada.click("Offer from Bo", "Counter")
    game.use(1, "build:1")
    expect(summary(ada)).to_contain_text("can no longer be traded: Acorn Row")
    ada.click("Send the offer")
    expect(ada.dialog).to_be_hidden()
    [offer] = game.state["offers"]
    assert (offer["proposer"], offer["give"]["positions"], offer["take"]["positions"]) == (0, [21], [9])
