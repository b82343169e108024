"""Making games, and getting, keeping and moving a seat."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import OUTAGES, PHONE, REFUSALS
from tests.support.paths import SAMPLES
from tests.support.waiting import eventually

SAMPLE = SAMPLES / "browser-storage-1.json"
THREE_CLICKS = "button => { button.click(); button.click(); button.click(); }"


def names(server, code):
    return [seat["name"] for seat in server.snapshot(code)["game"]["seats"]]


def test_three_clicks_make_one_game_and_a_refused_name_makes_none(visitors, own_server):
    ada = visitors(own_server)
    ada.new_game()
    ada.expects(REFUSALS)
    ada.page.get_by_label("List it in the public games").check()
    ada.page.get_by_label("Your name").fill("A" * 25)
    ada.button("Start the game").evaluate(THREE_CLICKS)
    expect(ada.page.locator("form .problem:not(:empty)")).to_contain_text("up to 24")
    assert own_server.http.get("/games").json()["games"] == []
    ada.page.get_by_label("Your name").fill("Ada")
    ada.button("Start the game").evaluate(THREE_CLICKS)
    code = ada.code()
    assert [game["code"] for game in own_server.http.get("/games").json()["games"]] == [code]
    assert names(own_server, code) == ["Ada", None]


def test_a_join_whose_reply_is_lost_takes_one_seat(ada, server):
    code = server.create("classic", seats=["human"] * 3)["code"]
    ada.expects(OUTAGES)

    def lose_the_reply(route):
        server.http.post(f"/games/{code}/players", json=route.request.post_data_json).raise_for_status()
        route.abort()

    ada.page.route("**/players", lose_the_reply, times=1)
    ada.join(code, "Ada")
    assert names(server, code) == ["Ada", None, None]


def test_an_invitation_says_who_is_at_the_table_and_keeps_a_half_typed_name(ada, server):
    code = server.create("classic", seats=["human"] * 3)["code"]
    server.join(code, "Bo")
    ada.open(f"/g/{code}").page.get_by_label("Your name").fill("Ad")
    server.join(code, "Cy")
    expect(ada.panel).to_contain_text(re.compile("At the table:.*Bo.*Cy"))
    expect(ada.page.get_by_label("Your name")).to_have_value("Ad")


def test_someone_without_a_seat_is_told_so_and_is_offered_the_seat_key(ada, server):
    code, tokens = server.started()
    expect(ada.open(f"/g/{code}").panel).to_contain_text("You are watching")
    ada.click("I have a seat key")
    ada.dialog.get_by_role("textbox").fill(tokens[0])
    ada.click("Take my seat")
    expect(ada.option("roll")).to_be_visible()
    expect(ada.panel).not_to_contain_text("You are watching")


def test_a_second_tab_follows_the_first_into_a_seat_and_out_of_it(ada, server):
    code = server.create(seats=["human", "computer"])["code"]
    tab = ada.page.context.new_page()
    tab.goto(f"{ada.root}/g/{code}")
    expect(tab.get_by_label("Your name")).to_be_visible()
    ada.join(code, "Ada")
    expect(tab.locator('[data-option="roll"]')).to_be_visible()
    ada.open().click(f"Forget game {code}", "Forget it")
    expect(tab.locator(".action-panel")).to_contain_text("You are watching")


def test_a_tab_with_a_void_token_leaves_a_newer_seat_saved(ada, server):
    code = server.create("classic", seats=["human"] * 3)["code"]
    old = server.join(code, "Ada")
    ada.sit(code, old)
    # Written from this tab, which hears no `storage` event, like one that was asleep.
    newer = {"format": 1, "code": code, "token": server.join(code, "Bo"), "seat": 1}
    ada.page.evaluate("(seat) => localStorage.setItem(`minipoly:/:seat:${seat.code}`, JSON.stringify(seat))", newer)
    server.act(code, old, type="resign").raise_for_status()
    expect(ada.page.locator(".player", has_text="Bo")).to_contain_text("You")


def test_the_form_sends_the_preset_the_settings_and_the_seats(ada, server):
    page = ada.new_game()
    page.get_by_role("radio", name="Classic").check()
    page.get_by_role("radio", name="Quick").check()
    ada.click("Add a seat", "Add a seat")
    page.get_by_label("Seat 4", exact=True).select_option("Expert computer")
    page.get_by_text("House rules and timing").click()
    page.get_by_role("checkbox", name="Auctions").uncheck()
    page.get_by_label("Time for a choice").select_option("5 minutes")
    ada.click("Start the game")
    game = server.snapshot(ada.code())["game"]
    assert [seat["kind"] for seat in game["seats"]] == ["human", "human", "computer", "expert"]
    assert (game["settings"]["round_limit"], game["settings"]["auctions"], game["turn_seconds"]) == (40, False, 300)
    assert (game["hosted"], game["order"]) == (True, "random")


def test_a_range_and_an_optional_setting_can_be_set(ada, server):
    page = ada.new_game()
    page.get_by_text("House rules and timing").click()
    page.get_by_label("Good luck, number 2").fill("300")
    page.get_by_label("Cash target").fill("900")
    ada.click("Start the game")
    settings = server.snapshot(ada.code())["game"]["settings"]
    assert (settings["luck_gain"], settings["cash_target"]) == ([100, 300], 900)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_board_file_is_read_as_windows_saves_it(ada, server, encoding):
    first_street = server.snapshot(server.create("classic")["code"])["board"]["squares"][1]["name"]
    board = server.http.get("/rulesets/classic/board").text.replace(first_street, "Café Row").replace("\n", "\r\n")
    page = ada.new_game()
    page.get_by_role("radio", name="Classic").check()
    page.get_by_text("House rules and timing").click()
    file = {"name": "board.toml", "mimeType": "text/plain", "buffer": board.encode(encoding)}
    page.get_by_label("Your own board").set_input_files(file)
    ada.click("Start the game")
    expect(ada.button(re.compile("^Café Row"))).to_be_visible()


def test_a_public_game_is_listed_and_can_be_watched(visitors, own_server):
    own_server.started(public=True)
    cy = visitors(own_server).open()
    cy.page.get_by_role("link", name="Ada, Bo").click()
    expect(cy.panel).to_contain_text("Waiting for Ada.")
    expect(cy.page.locator(".seats")).to_contain_text("1 spectator")


def test_a_code_or_a_link_opens_its_game_and_a_wrong_one_says_so(ada, server):
    code = server.create()["code"]
    ada.expects(REFUSALS)
    wide = "".join(chr(ord(character) + 0xFEE0) for character in code)
    for typed in (wide, f"Join me at example.org/g/{code}/?from=chat tonight"):
        ada.open().page.get_by_label("Game code or link").fill(typed)
        ada.click("Open")
        assert ada.code() == code
    ada.open().page.get_by_label("Game code or link").fill("what is this?")
    ada.click("Open")
    expect(ada.page.get_by_role("region", name="Invited?")).to_contain_text("not a game's code or link")
    expect(ada.open("/g/222222").page.locator("main [role=alert]")).to_contain_text("no game")


def test_a_link_opens_from_the_address_bar_with_what_a_chat_program_left_on_it(ada, server):
    code = server.create()["code"]
    for ending in (")", ".", "”", " tonight", "%"):
        expect(ada.open(f"/g/{code}{ending}").page.get_by_role("heading", level=1)).to_have_text(f"Game {code}")


def test_someone_who_is_too_late_for_an_empty_seat_is_told_so_and_sees_the_game(visitors, server):
    code, tokens = server.started("classic", seats=["human"] * 3)
    cy = visitors(server, **PHONE)
    cy.open(f"/g/{code}").page.get_by_label("Your name").fill("Cy")
    server.act(code, tokens[0], type="start").raise_for_status()
    for _ in ("at once", "after a reload"):
        expect(cy.page.get_by_text("This game has already started.")).to_be_in_viewport(ratio=1)
        expect(cy.page.locator(".player")).to_have_count(2)
        expect(cy.button("Take a seat")).to_be_hidden()
        cy.page.reload()


def test_the_invitation_is_copied_where_there_is_no_clipboard_api(ada, server):
    code = server.create()["code"]
    ada.join(code, "Ada")
    assert ada.page.evaluate("[isSecureContext, 'clipboard' in navigator, 'subtle' in crypto]") == [False] * 3
    ada.click("Copy")
    ada.chat.press("ControlOrMeta+v")
    expect(ada.chat).to_have_value(f"{ada.root}/g/{code}")


def test_a_seat_key_moves_a_seat_however_it_is_typed_and_is_never_in_a_url(ada, bo, server):
    code = server.create(seats=["human", "computer"])["code"]
    addresses = []
    for page in (ada.page, bo.page):
        page.on("request", lambda request: addresses.append(request.url))
        page.on("websocket", lambda socket: addresses.append(socket.url))
    ada.join(code, "Ada")
    ada.click("More", "Show my seat key")
    key = ada.page.get_by_label("Seat key", exact=True).input_value()
    assert re.fullmatch(r"([2-9A-HJKMNP-Z]{4}-){5}[2-9A-HJKMNP-Z]{4}", key)

    bo.expects(REFUSALS)
    bo.open(f"/g/{code}").click("More", "Use a seat key")
    for wrong in ("2" * 24, "ключ"):
        bo.dialog.get_by_role("textbox").fill(wrong)
        bo.click("Take my seat")
        expect(bo.dialog).to_contain_text("fits no seat")
    bo.dialog.get_by_role("textbox").fill(f" {key.lower().replace('-', ' ')} ")
    bo.click("Take my seat")
    expect(bo.option("roll")).to_be_visible()
    assert not any(key.replace("-", "") in address for address in addresses)


def test_another_programs_token_is_taken_as_typed(ada, server):
    code = server.create(seats=["human", "computer"])["code"]
    token = server.join(code, "Ada", token="abcd-efgh-jkmn-pqrs-tuvw-xyz2")
    ada.open(f"/g/{code}").click("More", "Use a seat key")
    ada.expects(REFUSALS)
    ada.dialog.get_by_role("textbox").fill(token)
    ada.click("Take my seat")
    expect(ada.option("roll")).to_be_visible()


def test_a_seat_that_is_given_up_is_freed_and_forgotten(ada, server):
    code = server.create()["code"]
    ada.join(code, "Ada")
    ada.click("More", "Give up my seat")
    expect(ada.button("Take a seat")).to_be_visible()
    assert names(server, code) == [None, None]
    assert ada.page.evaluate("Object.keys(localStorage)") == ["minipoly:/:preferences"]


def test_the_first_storage_format_still_opens(ada, server):
    code = server.create(seats=["human", "computer"])["code"]
    stored = json.loads(SAMPLE.read_text().replace("K7WQ2M", code))
    server.join(code, "Ada", token=stored[f"minipoly:/:seat:{code}"]["token"])
    later = {"minipoly:/:seat:222222": {"format": 2, "token": "x", "code": "222222"}, "minipoly:/:seat:333333": [1]}
    ada.store(stored | later)
    expect(ada.open().page.get_by_label("Your name")).to_have_value("Ada")
    ada.page.get_by_role("region", name="Your games").get_by_role("link").click()
    expect(ada.option("roll")).to_be_visible()
    expect(ada.button("Sound off")).to_be_visible()
    assert set(ada.page.evaluate("Object.keys(localStorage)")) == {*stored, *later}


def test_a_stored_host_request_and_last_game_still_open(ada, server):
    waiting, (running, tokens) = server.create(hosted=True), server.hosted()
    server.act(running, tokens[0], type="start").raise_for_status()
    sample = (SAMPLES / "browser-storage-1-hosted.json").read_text()
    sample = sample.replace("K7WQ2M", waiting["code"]).replace("HOST2345" * 3, waiting["host_token"])
    ada.store(json.loads(sample.replace("R4TB9X", running)))
    ada.open().click("Choose players, rules and clocks")
    expect(ada.page.get_by_role("radio", name="Quick")).to_be_checked()
    expect(ada.page.get_by_label("Live table")).not_to_be_checked()
    expect(ada.page.get_by_label("Time for the game")).to_have_value("45")
    expect(ada.page.get_by_label("Seat 3", exact=True)).to_have_value("expert")
    ada.page.get_by_role("region", name="Your games").get_by_role("link").click()
    expect(ada.button("Change the house rules")).to_be_visible()
    expect(ada.open(f"/g/{running}").panel).to_contain_text("The host has been asked")
    eventually(lambda: "Let Bo in" in str(server.controls(running, tokens[0])), "the request to reach the host")


def test_without_storage_one_can_still_play_and_is_told_to_note_the_key(ada, server):
    ada.page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied'); }})")
    ada.join(server.create(seats=["human", "computer"])["code"], "Ada")
    expect(ada.toast).to_contain_text("seat key")
    expect(ada.option("roll")).to_be_visible()
