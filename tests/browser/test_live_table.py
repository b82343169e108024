"""Deeds, plans, debts and auctions at a live table, and what a phone has in view."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.layout import IS_ON_TOP
from tests.browser.staged import CARD, ON_SALE
from tests.browser.visitor import PHONE, StagedGame

BUILD, SELL, MORTGAGE, LIFT = (re.compile(f"^{each}") for each in ("Build", "Sell a", "Mortgage", "Lift"))


def test_a_turn_is_one_key_and_the_menu_leaves_the_rest_to_its_own_buttons(visitors, staged_server):
    game = StagedGame(staged_server)
    ada = game.seat(visitors)
    expect(ada.page.locator(".option")).to_have_text([re.compile("Roll the dice")])
    expect(ada.page.locator(".facts span").first).to_have_text("Round 1")
    ada.page.keyboard.press("Enter")
    expect(ada.log).to_contain_text("Ada rolls")
    ada.click("More")
    expect(ada.button("Resign")).to_be_visible()
    expect(ada.dialog).not_to_contain_text(re.compile("Mortgage|Trade|Build"))


def test_a_tap_on_a_deed_builds_out_of_turn_says_why_not_and_undoes(visitors, staged_server):
    game = StagedGame(staged_server)
    bo = game.seat(visitors, 1, **PHONE)
    bo.square(1).tap()
    place = bo.button(BUILD).bounding_box()
    bo.click(BUILD)
    expect(bo.button(BUILD)).to_contain_text("must be built on evenly")
    expect(bo.button(MORTGAGE)).to_contain_text("Sell the buildings of its group")
    assert (bo.button(BUILD).bounding_box(), game.deeds("level")[1]) == (place, 1)
    bo.click("Undo", BUILD, SELL, MORTGAGE)
    expect(bo.button(LIFT)).to_contain_text("cannot be lifted in the turn")
    bo.click("Close", re.compile("^Undo your change"))
    expect(bo.square(1)).not_to_contain_text("mortgaged")
    bo.square(16).tap()
    expect(bo.dialog).to_contain_text("Owned by Ada")
    expect(bo.button(BUILD)).to_have_count(0)


def test_a_tap_on_a_deed_answers_the_menu_where_the_table_is_not_live(visitors, staged_server):
    game = StagedGame(staged_server, live=False)
    ada = game.seat(visitors)
    ada.square(16).click()
    ada.click(BUILD)
    expect(ada.dialog).to_contain_text("Owned by Ada, 1 house")


def test_a_plan_shows_its_true_total_first_and_is_one_update(visitors, staged_server):
    game = StagedGame(staged_server)
    ada = game.seat(visitors, **PHONE)
    total = ada.dialog.get_by_role("status")
    ada.click("My deeds", "3 houses on each street")
    ada.dialog.get_by_label("Mortgage for $175").check()
    expect(total).to_have_text("That costs $725, and leaves you $775.")
    before = len(staged_server.record(game.code))
    ada.click("Carry out the plan", "My deeds", "One building less on Ivy Hill", "One building less on Ivy Hill")
    assert (len(staged_server.record(game.code)), game.state["players"][0]["cash"]) == (before + 1, 775)
    ada.click("Carry out the plan")
    expect(ada.dialog.get_by_role("alert")).to_contain_text("must be sold from evenly")
    ada.click("1 house on each street")
    expect(total).to_have_text("That raises $300, and leaves you $1075.")
    ada.click("Carry out the plan")
    expect(ada.panel).to_contain_text("$1075")


def test_a_debt_is_raised_the_cheapest_way_which_a_plan_can_start_from(visitors, staged_server):
    game = StagedGame(staged_server)
    game.use(0, "stage:debt")
    ada = game.seat(visitors)
    raised = game.state["menu"]["facts"]["cheapest"]["raised"]
    ada.click("My deeds", "Cheapest way")
    expect(ada.dialog.get_by_role("status")).to_contain_text(f"That raises ${raised}")
    ada.click("Close")
    ada.option("raise_cash").click()
    expect(ada.log).to_contain_text("Ada pays Bo $1750")


def test_anyone_bids_at_once_and_the_page_closes_the_auction_after_the_countdown(visitors, staged_server):
    game = StagedGame(staged_server, 3, turn_seconds=2)
    game.use(0, "stage:auction")
    cy = game.seat(visitors, 2)
    expect(cy.square(ON_SALE)).to_have_class(re.compile("current"))
    cy.page.get_by_label("A higher bid").fill("137")
    cy.click("Bid that amount")
    expect(cy.page.get_by_role("timer")).to_have_text(re.compile(r"Sold in \d s"))
    expect(cy.log).to_contain_text("Cy pays the bank $137")


def test_a_key_meant_for_one_bid_does_not_make_a_higher_one(visitors, staged_server):
    game = StagedGame(staged_server, 3, turn_seconds=0)
    game.use(0, "stage:auction")
    cy = game.seat(visitors, 2, stop_time=True)
    cy.page.get_by_label("A higher bid").fill("77")
    cy.page.get_by_label("A higher bid").blur()
    cy.page.clock.run_for(1000)
    game.use(1, "bid", amount=900)
    expect(cy.button("Bid $990")).to_be_visible()
    cy.page.keyboard.press("b")
    expect(cy.toast).to_contain_text("Too quick")
    expect(cy.page.get_by_label("A higher bid")).to_have_value("77")
    cy.page.clock.run_for(1000)
    cy.page.keyboard.press("b")
    expect(cy.panel).to_contain_text("Yours is the highest bid")
    assert [event["amount"] for event in game.events("bid")] == [900, 990]


@pytest.mark.parametrize(
    ("moves", "buttons"),
    [
        ([(0, "stage:auction")], ["Bid $10", "Drop out"]),
        ([(0, "stage:debt")], [re.compile("^Raise"), "My deeds", "Trade"]),
        ([(1, "finish")], ["Agree to finish now", "Play on", "Roll the dice"]),
        ([(1, "finish"), (0, "stage:auction")], ["Agree to finish now", "Bid $10"]),
        ([(1, "pause")], ["Resume the game", "Roll the dice"]),
    ],
    ids=["auction", "debt", "vote", "vote and auction", "pause"],
)
def test_a_phone_has_the_buttons_an_offer_the_clock_and_the_card_in_view(visitors, staged_server, moves, buttons):
    game = StagedGame(staged_server, 8)
    ada = game.seat(visitors, **PHONE)
    game.use(0, "stage:card")
    game.use(1, "offer:0", give=["9", "23", "24"], take=["21"])
    for move in moves:
        game.use(*move)
    pressed = [ada.button(name) for name in [*buttons, "Offer from Bo"]]
    for each in pressed:
        expect(each).to_be_visible()
    card = ada.page.locator(".last-card", has_text=CARD)
    clock = [] if game.state.get("paused") else [ada.page.get_by_role("timer")]
    assert [each for each in [*pressed, *clock, card] if not each.evaluate(IS_ON_TOP)] == []
    ada.page.locator(".player").last.scroll_into_view_if_needed()
    assert [each for each in [*pressed, *clock] if not each.evaluate(IS_ON_TOP)] == []


def test_the_board_gives_the_round_limit_and_a_dialog_tells_of_a_pause(visitors, staged_server):
    game = StagedGame(staged_server, settings={"live": True, "round_limit": 7})
    ada = game.seat(visitors, **PHONE)
    expect(ada.page.locator(".facts")).to_contain_text("Round 1 of 7")
    ada.click("My deeds")
    game.use(1, "pause")
    expect(ada.dialog.locator(".dialog-status")).to_contain_text("PAUSED")


def test_chat_that_a_phone_has_out_of_sight_is_repeated_on_top(visitors, staged_server):
    def hears(code, token, text):
        staged_server.act(code, token, type="chat", text=text).raise_for_status()
        expect(ada.log).to_contain_text(text)
        return ada.toast.is_visible() and ada.toast.inner_text()

    game = StagedGame(staged_server)
    ada = game.seat(visitors, **PHONE)
    assert not hears(game.code, game.tokens[1], "Under the board")
    ada.click("Trade")
    assert hears(game.code, game.tokens[1], "Make it fifty") == "Bo: Make it fifty"
    assert ada.toast.evaluate("(node) => node.matches(':popover-open')")
    code, tokens = staged_server.hosted("classic")
    ada.sit(code, tokens[0])
    assert not hears(code, tokens[0], "My own")
    assert hears(code, tokens[1], "Wait for Cy") == "Bo: Wait for Cy"
