"""A bad connection, a hidden tab, and the clock."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import OUTAGES, StagedGame, choices, play_until, standing_menu
from tests.support.waiting import eventually

COUNT_NOTES = """
    window.notes = 0;
    OscillatorNode.prototype.start = () => window.notes++;
    OscillatorNode.prototype.stop = () => {};
"""
COUNT_REQUESTS = """() => {
    window.requests = [];
    const send = fetch;
    window.fetch = (...request) => (requests[requests.length] = send(...request));
}"""
COUNT_SOCKETS = """
    window.sockets = [];
    window.pongs = 0;
    window.WebSocket = class extends WebSocket {
        constructor(address) {
            super(address);
            window.sockets.push(this);
            this.addEventListener("message", ({ data }) => (window.pongs += JSON.parse(data).type === "pong"));
        }
    };
"""


def test_a_choice_that_was_lost_is_sent_again(visitors, server, relay):
    code, tokens = server.started()
    menu = standing_menu(server, code)["id"]
    ada = visitors(relay)
    ada.expects(OUTAGES)
    ada.sit(code, tokens[0])
    relay.silence()
    ada.option("roll").click()
    assert choices(server, code) == {}
    relay.cut()
    expect(ada.log).to_contain_text("Ada rolls")
    assert list(choices(server, code)) == [menu]


@pytest.mark.parametrize("lost", ["to_server", "to_client"])
def test_chat_and_a_control_take_effect_once_whether_they_or_their_answers_were_lost(visitors, server, relay, lost):
    code, tokens = server.started()
    ada = visitors(relay)
    ada.expects(OUTAGES)
    ada.sit(code, tokens[1])
    ada.click("More")
    expect(ada.button("Resign")).to_be_enabled()
    setattr(relay, lost, False)
    ada.click("Let the computer play for me")
    ada.chat.fill("back soon")
    ada.chat.press("Enter")
    if lost == "to_client":
        eventually(lambda: server.snapshot(code)["events"][-1]["kind"] == "chat")
    expect(ada.chat).to_have_value("back soon")
    relay.cut()
    expect(ada.chat).to_have_value("")
    expect(ada.button("Take my seat back")).to_be_visible()
    expect(ada.toast).to_be_empty()
    assert server.snapshot(code)["seq"] == 4  # Two joins, the control and the chat.


def test_a_silent_connection_is_noticed_within_30_seconds_and_what_was_missed_is_shown(visitors, server, relay):
    code, tokens = server.started()
    ada = visitors(relay)
    ada.expects(OUTAGES)
    ada.stop_time()
    ada.sit(code, tokens[0])
    expect(ada.page.locator(".player").last).to_contain_text("Not connected")
    relay.silence()
    server.act(code, tokens[1], type="chat", text="still there?")
    ada.page.clock.run_for(20_000)
    expect(ada.banner).to_contain_text("Reconnecting")
    ada.page.clock.run_for(1000)
    expect(ada.log).to_contain_text("still there?")
    expect(ada.banner).to_be_empty()


@pytest.mark.parametrize("alive", [True, False])
def test_a_page_that_wakes_tries_its_socket_at_once_and_keeps_it_only_if_it_answers(visitors, server, relay, alive):
    code, tokens = server.started()
    ada = visitors(relay)
    ada.expects(OUTAGES)
    ada.stop_time()
    ada.page.add_init_script(COUNT_SOCKETS)
    ada.sit(code, tokens[0])
    expect(ada.page.locator(".player").last).to_contain_text("Not connected")
    expect(ada.option("roll")).to_be_visible()
    if not alive:
        relay.silence()
    ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    eventually(lambda: ada.page.evaluate("pongs") if alive else relay.swallowed.is_set())
    ada.page.clock.run_for(2500)
    server.act(code, tokens[1], type="chat", text="awake?")
    eventually(lambda: ada.page.clock.run_for(50) or "awake?" in ada.log.text_content())
    assert ada.page.evaluate("sockets.length") == (1 if alive else 2)
    assert ada.page.evaluate("Date.now()") < 3_600_000 + 20_000  # Before the usual ping could have noticed.


def test_while_the_server_is_down_no_socket_is_tried_and_the_pauses_between_requests_grow(visitors, own_server):
    code, tokens = own_server.started()
    ada = visitors(own_server)
    ada.expects(OUTAGES)
    ada.stop_time()
    ada.page.add_init_script(COUNT_SOCKETS)
    ada.sit(code, tokens[0])
    ada.page.evaluate(COUNT_REQUESTS)
    own_server.kill()
    expect(ada.banner).to_contain_text("Reconnecting")
    for _ in range(40):
        ada.page.evaluate("Promise.allSettled(requests).then(() => null)")
        ada.page.clock.run_for(250)
    assert 4 <= ada.page.evaluate("requests.length") <= 8  # Without backoff, 40 in these ten seconds.
    assert ada.page.evaluate("sockets.length") == 1


def test_a_dead_server_is_reported_where_it_hides_no_control_and_no_dialog_hides_it(visitors, own_server):
    code, tokens = own_server.started()
    ada = visitors(own_server)
    ada.expects(OUTAGES)
    ada.sit(code, tokens[0])
    own_server.kill()
    ada.click("More", "Let the computer play for me")
    expect(ada.toast).to_contain_text("cannot be reached")
    expect(ada.dialog).to_be_hidden()
    expect(ada.banner).to_contain_text("Your seat is saved")
    banner = ada.banner.bounding_box()
    assert banner["y"] + banner["height"] <= ada.panel.bounding_box()["y"]


def test_a_hidden_tab_keeps_its_place_and_shows_its_turn_in_the_title(ada, server):
    code, tokens = server.started()
    play_until(server, code, tokens, "roll", seat=1)
    ada.stop_time()
    ada.page.emulate_media(reduced_motion="no-preference")
    ada.page.add_init_script(COUNT_SOCKETS + "Object.defineProperty(document, 'hidden', {value: true});")
    ada.sit(code, tokens[0])
    expect(ada.page).to_have_title(f"{code} · minipoly")
    for _ in range(3):  # A hidden tab's timers run once a minute.
        ada.page.evaluate("pongs = 0")
        ada.page.clock.fast_forward(60_000)
        eventually(lambda: ada.page.evaluate("pongs"))
    play_until(server, code, tokens, "roll")
    expect(ada.page).to_have_title(re.compile("Your turn"))
    assert ada.page.evaluate("sockets.length") == 1


@pytest.mark.parametrize("sound", [True, False])
def test_ones_turn_makes_a_sound_unless_it_is_turned_off(ada, server, sound):
    code = server.create()["code"]
    ada.page.add_init_script(COUNT_NOTES)
    ada.join(code, "Ada")
    if not sound:
        ada.click("Sound on")
    server.join(code, "Bo")
    expect(ada.page).to_have_title(re.compile("Your turn"))
    assert ada.page.evaluate("notes > 0") is sound


def test_the_countdown_follows_the_servers_clock_not_the_devices(ada, server):
    code, tokens = server.started(turn_seconds=3 * 3600)
    ada.stop_time()  # In 1970.
    ada.sit(code, tokens[1])
    expect(ada.page.get_by_role("timer")).to_have_text(re.compile("(3 h 0|2 h 5.) min left"))
    expect(ada.button("Hurry Ada")).to_be_hidden()


def test_a_live_auction_sounds_once_for_a_bidder_who_does_not_have_the_menu(visitors, staged_server):
    game = StagedGame(staged_server, 4, turn_seconds=0)
    di = visitors(staged_server)
    di.page.add_init_script(COUNT_NOTES)
    di.sit(game.code, game.tokens[3], seat=3)
    di.chat.click()
    game.use(0, "stage:auction")
    game.use(1, "bid", amount=50)
    expect(di.button("Bid $60")).to_be_visible()
    assert di.page.evaluate("notes") == 2
