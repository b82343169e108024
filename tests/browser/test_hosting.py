"""Getting to a table, hosting it and leaving it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.layout import IS_ON_TOP
from tests.browser.visitor import OUTAGES, PHONE, REFUSALS, answer
from tests.support.waiting import eventually

DESKTOP = {"viewport": {"width": 1280, "height": 800}}


def use(server, code, token, control, **args):
    server.act(code, token, type="control", id=control, args=args).raise_for_status()


def test_one_press_plays_the_computer(visitors, server):
    ada = visitors(server, **PHONE).open()
    expect(ada.button("Play with friends")).to_be_in_viewport(ratio=1)
    ada.click("Play the computer")
    expect(ada.option("roll")).to_be_visible()
    assert server.snapshot(ada.code())["game"]["settings"]["live"]


def test_one_press_makes_a_table_for_friends_whose_host_arranges_it(ada, bo, server):
    ada.open().click("Play with friends")
    ada.panel.get_by_label("Your name").fill("Ada")  # The first page has such a field too.
    ada.click("Take a seat")
    expect(ada.page.locator(".player", has_text="Ada")).to_contain_text("Host")
    bo.join(ada.code(), "Bo")
    ada.click("Change the house rules")
    ada.dialog.get_by_role("spinbutton", name="Salary").fill("321")
    ada.dialog.get_by_role("button", name="Change the house rules").click()
    expect(bo.panel).to_contain_text("Salary: 321.")
    expect(bo.page.locator(".board")).to_contain_text("$321")
    ada.panel.get_by_text("Seats", exact=True).click()
    ada.click("Put an expert in an empty seat", "Start the game")
    expect(bo.page.locator(".player")).to_have_count(3)
    expect(bo.log).to_contain_text("The dice pick")


def test_a_guest_on_a_new_phone_is_let_back_in_and_the_old_one_is_out(bo, visitors, server):
    ada = visitors(server, **PHONE)
    code, tokens = server.hosted()
    use(server, code, tokens[0], "start")
    ada.sit(code, tokens[0])
    bo.sit(code, tokens[1], seat=1)
    phone = visitors(server, **PHONE).open(f"/g/{code}")
    phone.click("Ask for a seat")
    phone.dialog.get_by_label("I am Bo").check()
    phone.click("Ask the host")
    check = phone.page.locator(".check-code").inner_text()
    phone.page.reload()
    admit = ada.button(f"Let Bo in (code {check})")
    assert admit.evaluate(IS_ON_TOP)
    admit.click()
    expect(phone.page.locator(".player", has_text="Bo")).to_contain_text("You")
    expect(bo.panel).to_contain_text("You are watching")


def test_a_spectator_has_the_chat_only_while_the_host_allows_it(ada, server):
    code, tokens = server.hosted()
    expect(ada.open(f"/g/{code}").panel).to_contain_text("Every seat is taken")
    expect(ada.chat).to_be_hidden()
    use(server, code, tokens[0], "spectator_chat:on")
    ada.page.get_by_label("Name in the chat").fill("Di")
    ada.say("hello")
    expect(ada.log).to_contain_text("Di (watching): hello")
    expect(ada.log.get_by_text("Spectators may chat.")).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_a_second_device_follows_to_the_seat_that_a_rematch_keeps(ada, bo, server):
    code, tokens = server.hosted()
    use(server, code, tokens[0], "start")
    use(server, code, tokens[0], "resign")
    for device, label in [(ada, "Rematch"), (bo, "Join the rematch")]:
        device.sit(code, tokens[1], seat=1)
        device.click(label)
        expect(device.page.locator(".player", has_text="Kept for Ada")).to_be_visible()
        expect(device.page.locator(".player", has_text="Bo")).to_contain_text("You")


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_result_has_the_chat_and_the_dice_check_in_view(visitors, server, size):
    code, tokens = server.hosted()
    for control in ("start", "resign", "rematch"):
        use(server, code, tokens[0], control)
    bo = visitors(server, **size)
    bo.sit(code, tokens[1], seat=1)
    for each in (bo.button("Decline the rematch"), bo.page.locator(".proof"), bo.chat):
        expect(each).to_be_in_viewport(ratio=1)


def test_the_log_scrolls_back_to_the_start_after_a_reload(ada, server):
    code, tokens = server.started(preset="quick")
    server.act(code, tokens[1], type="chat", text="the first word")
    server.finish(code, tokens)
    ada.sit(code, tokens[0])
    expect(ada.log).not_to_contain_text("the first word")
    ada.log.hover()
    eventually(lambda: ada.page.mouse.wheel(0, -5000) or ada.button("Show earlier").is_hidden(), "the start of the log")
    told = [event for update in server.record(code) for event in update["events"] if "text" in event]
    expect(ada.log.locator("li")).to_have_count(len(told))
    expect(ada.log).to_contain_text("Bo: the first word")


def test_a_replay_of_a_live_game_says_when_it_is_your_move(bo, server):
    code, tokens = server.started("mini", settings={"starting_cash": 90})
    bo.sit(code, tokens[1], seat=1)
    expect(bo.open(f"/g/{code}?replay").panel).to_contain_text("Replay")
    while server.snapshot(code)["state"]["turn"] == 0:
        answer(server, code, tokens)
    bo.page.get_by_role("link", name="It is your move").click()
    expect(bo.option("roll")).to_be_visible()


class TestTheForm:
    def test_what_was_entered_outlives_another_version_game_and_a_cancelled_file(self, ada, server):
        board = server.http.get("/rulesets/classic/board").text.replace("Acorn Row", "Our Street")
        page = ada.new_game("Classic")
        ada.click("Add a seat")
        page.get_by_text("House rules and timing").click()
        page.get_by_role("spinbutton", name="Salary").fill("321")
        page.get_by_label("Your own board").set_input_files(
            {"name": "b.toml", "mimeType": "", "buffer": board.encode()}
        )
        page.get_by_label("Your own board").set_input_files([])
        for name in ("Mini", "Classic", "Quick"):
            page.get_by_role("radio", name=name).check()
        ada.click("Start the game")
        snapshot = server.snapshot(ada.code())
        assert (snapshot["game"]["settings"]["salary"], len(snapshot["game"]["seats"])) == (321, 3)
        assert snapshot["board"]["squares"][1]["name"] == "Our Street"

    def test_it_remembers_the_last_game_and_has_start_in_view(self, visitors, server):
        ada = visitors(server, **DESKTOP)
        page = ada.new_game("Mini Monopoly")
        page.get_by_role("radio", name="Landlord").check()
        page.get_by_text("House rules and timing").click()
        page.get_by_label("Time for the game").select_option("45 minutes")
        ada.click("Start the game")
        assert server.snapshot(ada.code())["game"]["minutes"] == 45
        ada.open().click("Choose players, rules and clocks")
        expect(page.get_by_role("radio", name="Landlord")).to_be_checked()
        expect(page.get_by_label("Time for the game")).to_have_value("45")
        expect(ada.button("Start the game")).to_be_in_viewport(ratio=1)

    def test_a_table_is_live_until_that_is_turned_off_which_is_remembered(self, ada, server):
        for wanted in (True, False):
            page = ada.new_game("Classic")
            page.get_by_text("House rules and timing").click()
            expect(page.get_by_label("Live table")).to_be_checked()
            page.get_by_label("Live table").set_checked(wanted)
            ada.click("Start the game")
            assert server.snapshot(ada.code())["game"]["settings"].get("live", False) is wanted
        ada.open().click("Play the computer")
        assert not server.snapshot(ada.code())["game"]["settings"].get("live")

    def test_a_slow_server_is_shown(self, ada):
        held = []
        ada.page.route("**/rulesets", lambda route: held.append(route), times=1)
        expect(ada.open("/g/").page.get_by_role("status")).to_have_text("Waiting for the server…")
        held.pop().continue_()
        ada.page.route("**/games", lambda route: held.append(route), times=1)
        ada.expects(OUTAGES)
        ada.click("Play the computer")
        expect(ada.page.locator("form[aria-busy=true]")).to_be_visible()
        held.pop().abort()
        expect(ada.page.get_by_role("alert").first).to_contain_text("cannot be reached")


class TestTheLists:
    def test_saved_games_say_how_they_stand(self, ada, server):
        ada.expects(REFUSALS)
        games = [server.started("mini"), server.started(names=["Ada", "Cy"]), server.started(names=["Ada", "Di"])]
        server.act(games[1][0], games[1][1][0], type="resign")
        seats = [{"code": code, "token": tokens[0]} for code, tokens in games[:2]] + [{"code": "ZZZZZZ", "token": "x"}]
        ada.store(
            {
                f"minipoly:/:seat:{each['code']}": {"format": 1, "seat": 0, "saved": -n, **each}
                for n, each in enumerate(seats)
            }
        )
        rows = ada.open().page.get_by_role("region", name="Your games").get_by_role("link")
        expect(rows).to_have_text(
            [re.compile(each) for each in ("Mini.* with Bo.*Your turn", "Won by Cy", "no game with")]
        )

    def test_forgetting_a_waiting_game_frees_the_seat(self, ada, server):
        code = server.create()["code"]
        ada.join(code, "Ada")
        ada.open().click(f"Forget game {code}", "Give up my seat")
        expect(ada.dialog).to_be_hidden()
        assert server.snapshot(code)["state"]["players"] == []

    def test_public_tables_with_someone_there_come_first_and_the_rest_can_be_shown(self, visitors, own_server):
        code, tokens = own_server.started(public=True)
        for _ in range(11):
            own_server.create(public=True)
        with own_server.socket(code, tokens[0]):
            cy = visitors(own_server).open()
            rows = cy.page.get_by_role("region", name="Public games").get_by_role("link")
            expect(rows.first).to_contain_text("Ada, Bo")
        cy.click("Show more")
        expect(rows).to_have_count(12)
        rows.first.get_by_text("Watch").click()
        assert cy.code() == code
