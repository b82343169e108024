"""Choosing: by key and by mouse, never by accident, and with fields."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, StagedGame, answer, choices, play_until, serve_frames, standing_menu


def at_a_sale(visitor, server, ruleset="ten"):
    code, tokens = server.started(ruleset, settings={"starting_cash": 100_000})
    menu = play_until(server, code, tokens, "buy")
    visitor.sit(code, tokens[0])
    expect(visitor.option("buy")).to_be_visible()
    return code, tokens, menu["id"]


def test_keys_and_clicks_that_keep_coming_never_buy(ada, server):
    ada.stop_time()
    code, _, menu = at_a_sale(ada, server)
    for press in [lambda: ada.page.keyboard.press("1"), lambda: ada.option("buy").click(force=True)] * 3:
        press()
        ada.page.clock.run_for(300)
    ada.page.clock.run_for(300)
    ada.page.keyboard.press("2")
    expect(ada.option("buy")).to_be_hidden()
    assert choices(server, code)[menu]["option"] == "pass"


def test_one_aimed_click_buys_without_waiting(ada, server):
    ada.stop_time()
    code, _, menu = at_a_sale(ada, server)
    ada.page.clock.run_for(300)
    ada.option("buy").click(force=True)
    expect(ada.button(re.compile("Owned by Ada"))).to_be_visible()
    assert choices(server, code)[menu]["option"] == "buy"


def test_a_press_that_came_too_soon_says_so_and_the_next_one_counts(ada, server):
    ada.stop_time()
    code, _, menu = at_a_sale(ada, server)
    ada.option("buy").click(force=True)
    expect(ada.toast).to_contain_text("Press it again")
    assert menu not in choices(server, code)
    ada.page.clock.run_for(500)
    ada.option("buy").click()
    expect(ada.button(re.compile("Owned by Ada"))).to_be_visible()
    expect(ada.toast).to_be_empty()


def test_the_second_half_of_a_double_click_does_not_roll_again(ada, server):
    code, tokens = server.started("classic", preset="quick")
    ada.sit(code, tokens[0])
    ada.option("roll").hover()
    ada.page.mouse.down(click_count=2)
    ada.page.mouse.up(click_count=2)
    ada.option("trade").click()
    expect(ada.button("Send the offer")).to_be_enabled()
    assert [choice["option"] for choice in choices(server, code).values()] == ["trade"]


def test_a_phone_shows_every_option_of_an_auction_and_then_the_board_again(visitors, server):
    ada = visitors(server, **PHONE)
    at_a_sale(ada, server, "classic")
    expect(ada.option("pass")).to_be_enabled()  # Or Playwright would scroll the page between its tries.
    ada.option("pass").click()
    expect(ada.option("bid_more")).to_be_in_viewport(ratio=1)
    expect(ada.option("bid")).to_be_enabled()
    ada.option("bid").click()
    expect(ada.panel).to_contain_text("What Bo sees")
    expect(ada.page.get_by_role("link", name="minipoly")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("key", ["1", "Enter"])
def test_a_held_key_never_buys(ada, server, key):
    ada.stop_time()
    code, _, menu = at_a_sale(ada, server)
    ada.option("buy").focus()
    for _ in range(3):  # After the first, each is a repeat.
        ada.page.keyboard.down(key)
        ada.page.clock.run_for(1000)
    ada.page.keyboard.up(key)
    ada.page.keyboard.press("2")
    expect(ada.option("buy")).to_be_hidden()
    assert choices(server, code)[menu]["option"] == "pass"


def test_the_focus_starts_on_the_safe_option_and_arrows_move_it(ada, server):
    code, _, menu = at_a_sale(ada, server)
    expect(ada.option("pass")).to_be_focused()
    ada.page.keyboard.press("ArrowUp")
    expect(ada.option("buy")).to_be_enabled()
    ada.page.keyboard.press("Enter")
    expect(ada.button(re.compile("Owned by Ada"))).to_be_visible()
    assert choices(server, code)[menu]["option"] == "buy"


def test_chat_keeps_its_text_and_focus_and_no_key_in_it_makes_a_move(ada, server):
    code, tokens = server.started()
    play_until(server, code, tokens, "roll", seat=1)
    ada.sit(code, tokens[0])
    ada.chat.press_sequentially("half")
    menu = play_until(server, code, tokens, "roll")
    server.act(code, tokens[1], type="chat", text="your go")
    expect(ada.log).to_contain_text("your go")
    ada.page.keyboard.type(" 1?\n")
    expect(ada.log).to_contain_text("Ada: half 1?")
    assert standing_menu(server, code)["id"] == menu["id"]
    ada.page.keyboard.press("Escape")
    expect(ada.option("roll")).to_be_focused()


def test_a_bid_of_any_amount_wins_an_auction(ada, server):
    code, tokens, _ = at_a_sale(ada, server, "classic")
    ada.option("pass").click()
    expect(ada.option("bid_more")).to_be_visible()
    ada.page.keyboard.type("3137")  # The option's number, then the bid.
    ada.option("bid_more").click()
    expect(ada.panel).to_contain_text("Bo is next")
    answer(server, code, tokens, "pass")
    expect(ada.log).to_contain_text("Ada pays the bank $137")


def test_a_half_made_trade_survives_updates_and_a_refusal_and_can_be_countered(ada, bo, server):
    code, tokens = server.started("classic", preset="quick")
    ada.sit(code, tokens[0])
    bo.sit(code, tokens[1])
    ada.option("trade").click()
    ada.click("Send the offer")
    expect(ada.dialog.get_by_role("alert")).to_contain_text("must give or ask for something")

    wanted = ada.dialog.get_by_role("group", name="You get").get_by_role("checkbox").first
    position, cash = int(wanted.input_value()), ada.page.get_by_label("Cash that you give")
    wanted.check()
    cash.fill("25")
    cash.press("Enter")
    bo.say("well?")
    expect(ada.log).to_contain_text("well?")
    expect(cash).to_be_focused()
    ada.page.keyboard.type("0")
    ada.click("Send the offer")

    expect(bo.panel).to_contain_text("You get: $250")
    bo.option("counter").click()
    bo.page.get_by_label("Cash that you get").fill("300")
    bo.click("Send the offer")
    expect(ada.panel).to_contain_text("Changed: you also give $50")
    ada.option("accept").click()
    expect(ada.log).to_contain_text("Ada pays Bo $300")
    assert {deed["position"]: deed["owner"] for deed in server.snapshot(code)["state"]["deeds"]}[position] == 0


def test_a_group_folds_into_a_submenu_that_stays_open_for_the_next_choice(ada, server):
    code, tokens = server.started("classic", preset="quick")
    ada.sit(code, tokens[0])
    members = ada.page.locator('[data-option^="mortgage:"]')
    expect(members).to_have_count(0)
    ada.click(re.compile("^Mortgage"))
    expect(members).to_have_count(3)
    members.first.click()
    expect(members).to_have_count(2)
    expect(ada.button(re.compile("Owned by Ada, mortgaged"))).to_be_visible()
    ada.page.keyboard.press("Escape")
    expect(ada.option("roll")).to_be_focused()


def test_a_number_in_a_submenu_keeps_its_meaning_and_never_reaches_the_roll(visitors, staged_server):
    game = StagedGame(staged_server, settings={"starting_cash": 200})
    ada = game.seat(visitors)
    ada.click(re.compile("^Build"))
    for key, position in [("1", 16), ("3", 19)]:
        expect(ada.option(f"build:{position}")).to_be_enabled()
        ada.page.keyboard.press(key)
        expect(ada.option(f"build:{position}")).to_have_count(0)
    expect(ada.panel).to_contain_text("You lack the $100 to build")
    ada.page.keyboard.type("111")
    ada.say("done")  # The server answers in order, so it has dealt with anything that the keys sent.
    assert [choice["option"] for choice in game.events("choice")] == ["build:16", "build:19"]


def test_a_key_too_many_after_buying_does_not_end_the_turn(ada, server):
    ada.stop_time()
    code, _, menu = at_a_sale(ada, server, "classic")
    ada.page.clock.run_for(500)
    ada.page.keyboard.press("1")
    expect(ada.option("end").or_(ada.option("roll"))).to_be_visible()
    ada.page.keyboard.press("1")
    expect(ada.toast).to_contain_text("Too quick")
    assert [*choices(server, code)][-1] == menu


def test_bankruptcy_is_asked_first_and_enter_twice_does_not_answer(visitors, staged_server):
    game = StagedGame(staged_server, live=False)
    game.use(0, "stage:ruin")
    ada = game.seat(visitors)
    expect(ada.option("bankrupt")).to_be_focused()
    ada.page.keyboard.press("Enter")
    expect(ada.panel).to_contain_text("A trade might still save you")
    ada.page.keyboard.press("Enter")
    ada.say("not yet")
    assert game.events("choice") == []
    ada.option("bankrupt").click()
    ada.option("bankrupt").click()
    expect(ada.panel).to_contain_text("Bo wins")


def test_a_submenu_stays_where_it_is_on_a_phone_from_one_choice_to_the_next(visitors, server):
    code, tokens = server.started("classic", preset="quick")
    ada = visitors(server, **PHONE)
    ada.sit(code, tokens[0])
    ada.click(re.compile("^Mortgage"))
    members = ada.page.locator('[data-option^="mortgage:"]')
    members.last.click()
    expect(members).to_have_count(2)
    expect(members.last).to_be_in_viewport(ratio=1)


def test_what_a_later_server_may_add_is_ignored(ada, server):
    code, tokens = server.started()
    snapshot = server.snapshot(code) | {"seat": 0}
    snapshot["state"]["menu"]["options"].append({"id": "new", "label": "New", "fields": [{"type": "colour"}]})
    snapshot["board"]["squares"][1]["kind"] = "volcano"
    snapshot["events"].append({"kind": "eruption", "text": "It erupts."})
    controls = [{"id": "new", "label": "Newer", "urgent": True, "fields": [{"type": "colour"}]}]
    controls.append({"id": "wave", "label": "Wave", "label_i18n": {"hologram": 1}, "urgent": True, "opens": "hand"})
    serve_frames(ada, {"type": "news"}, snapshot, {"type": "controls", "controls": controls})
    ada.sit(code, tokens[0])
    expect(ada.log).to_contain_text("It erupts.")
    expect(ada.page.locator(".option")).to_have_count(1)
    expect(ada.page.locator(".control-bar button")).to_have_text(["Wave"])


def test_an_option_has_the_colour_of_its_square_whatever_the_players_are_called(ada, server):
    squares = server.snapshot(server.create("classic")["code"])["board"]["squares"]
    code, tokens = server.started("classic", preset="quick", names=["Ada", squares[1]["name"]])
    ada.sit(code, tokens[0])
    ada.click(re.compile("^Mortgage"))
    options = [option for option in standing_menu(server, code)["options"] if option["id"].startswith("mortgage:")]
    colours = "nodes => nodes.map((node) => node.querySelector('.chip')?.style.getPropertyValue('--colour') ?? null)"
    assert ada.page.locator(".option").evaluate_all(colours) == [squares[o["position"]]["colour"] for o in options]
    ada.page.keyboard.press("Escape")
    ada.option("trade").click()
    expect(ada.option("offer:1")).to_contain_text(squares[1]["name"])
    expect(ada.page.locator(".option .chip")).to_have_count(0)


@pytest.mark.parametrize("mark", [{"isComposing": True}, {"keyCode": 229}], ids=["standard", "Safari"])
def test_the_escape_that_ends_a_composition_does_not_leave_the_chat(ada, server, mark):
    code, tokens = server.started()
    ada.sit(code, tokens[0])
    expect(ada.option("roll")).to_be_enabled()
    ada.chat.fill("こんにちは")
    ada.chat.dispatch_event("keydown", {"key": "Escape", **mark})
    expect(ada.chat).to_be_focused()
    ada.page.keyboard.press("Enter")
    expect(ada.log).to_contain_text("こんにちは")
    assert choices(server, code) == {}
