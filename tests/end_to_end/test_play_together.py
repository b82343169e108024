"""People play over the network, each with a real `minipoly` process on pipes."""

import re
import signal
import sys

import pytest

from tests.support.relay import Relay
from tests.support.terminals import ALWAYS_THE_FIRST
from tests.support.waiting import eventually

HOST = ("host", "--host", "127.0.0.1")
LINK = r"http://127\.0\.0\.1:\d+/g/\w+"


def link_to(server, code):
    return f"{server.url}/g/{code}"


def choices(server, code):
    return [event for update in server.record(code) for event in update["events"] if event["kind"] == "choice"]


@pytest.mark.parametrize(
    ("ruleset", "config"), [("ten", {"preset": "quick"}), ("mini", {}), ("classic", {"settings": {"round_limit": 12}})]
)
def test_two_people_and_a_spectator_finish_a_game(server, minipoly, ruleset, config):
    code = server.create(ruleset, **config)["code"]
    spectator = minipoly("watch", link_to(server, code), user="cy").end_input()
    spectator.expect("Waiting for 2 more players")
    ada = minipoly("join", link_to(server, code), "--name", "Ada", user="ada").type(*ALWAYS_THE_FIRST)
    bo = minipoly("join", code, "--server", server.url, user="bo").type("Bo", *ALWAYS_THE_FIRST)
    outputs = [each.ends_with(0) for each in (ada, bo, spectator)]
    updates = server.record(code)
    # Once the second player has made a choice, everyone is sure to have been connected.
    all_there = next(update["seq"] for update in updates[1:] if update["state"]["menu"]["seat"] == 1)
    told = [event.get("text", "") for update in updates[all_there:] for event in update["events"]]
    for output in outputs:
        assert f"Game over. {told[-1]}\nThe dice check out" in output
        assert all(text in output for text in told)
    assert "entropy saved with your seat matched" in outputs[0]


def brought_to(server, options):
    """A game of `classic` at the menu that these options lead to, as its code and the decider's key."""
    config = {"preset": "quick", "settings": {"round_limit": 3}, "computer_delay": 0}
    for _ in range(50):
        code, tokens = server.started("classic", **config)
        for option, args in options:
            menu = server.snapshot(code)["state"]["menu"]
            choice = {"type": "choose", "menu": menu["id"], "option": option, "args": args}
            if not server.act(code, tokens[menu["seat"]], **choice).is_success:
                break  # The dice led somewhere else.
        else:
            seat = server.snapshot(code)["state"]["menu"]["seat"]
            server.act(code, tokens[1 - seat], type="autopilot", on=True)
            return code, tokens[seat]
    raise AssertionError(f"no game took {options}")


@pytest.mark.parametrize(
    ("options", "prompt"),
    [
        ([("trade", {})], "Choose whom to trade with"),
        ([("trade", {}), ("offer:1", {"give_cash": 1})], "offers you a trade"),
        ([("roll", {}), ("pass", {})], "Auction of"),
    ],
    ids=["drafting", "offer", "auction"],
)
def test_in_any_phase_the_end_of_input_changes_nothing_and_ones_finish_the_game(server, minipoly, options, prompt):
    code, key = brought_to(server, options)
    before = server.snapshot(code)["seq"]
    output = minipoly("join", link_to(server, code), f"--key={key}").end_input().ends_with(0)
    assert "Your seat is saved" in output.partition(prompt)[2]
    assert server.snapshot(code)["seq"] == before
    assert "Game over" in minipoly("join", link_to(server, code)).type(*ALWAYS_THE_FIRST).ends_with(0)


def test_friends_stop_for_the_night_and_go_on_with_the_old_link_and_seats(minipoly):
    host = minipoly(*HOST, "--port", 0, user="ada").type(1, 1, "Ada")
    link = host.expect(LINK)[0]
    host.expect("docs/host/hosting.md")
    guest = minipoly("join", link, "--name", "Bo", user="bo")
    guest.expect("Waiting for Ada")
    while "elsewhere: Bo" not in host.type("/players").expect("Connected from elsewhere: .*")[0]:
        pass
    host.type("/leave").expect("Still connected: Bo")
    guest.expect("Ada is not connected")
    host.type(2).ends_with(0)
    guest.expect(r"The server is offline\. Your seat is saved")
    assert "spectator" not in guest.output
    assert "offline. Your seat is saved" in minipoly("resume", user="bo").type(1).ends_with(1)

    host = minipoly(*HOST, user="ada").type(*ALWAYS_THE_FIRST)
    host.expect("1. Continue Text-Based Monopoly as Ada")
    guest.expect("Connected again")
    assert "Game over" in guest.type(*ALWAYS_THE_FIRST).ends_with(0)
    assert "Game over" in host.ends_with(0)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_a_host_who_presses_ctrl_c_can_keep_serving(minipoly):
    host = minipoly(*HOST, "--port", 0, user="ada").type(1, 1, "Ada")
    link = host.expect(LINK)[0]
    spectator = minipoly("watch", link, user="cy")
    host.expect("1 spectator watching")
    host.process.send_signal(signal.SIGINT)
    host.expect("Still connected: 1 spectator")
    host.type(1).expect("Serving until")
    minipoly("join", link, "--name", "Bo", user="bo").expect("Waiting for Ada")
    host.process.send_signal(signal.SIGINT)
    host.ends_with(130)
    spectator.expect("The server is offline")


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_a_host_who_keeps_serving_stops_when_the_game_is_over_and_the_guests_have_left(minipoly):
    host = minipoly(*HOST, "--port", 0, user="ada").type(1, 1, "Ada")
    guest = minipoly("join", host.expect(LINK)[0], "--name", "Bo", user="bo")
    guest.expect("Waiting for Ada")
    while "elsewhere: Bo" not in host.type("/players").expect("Connected from elsewhere: .*")[0]:
        pass
    host.type("/autopilot").expect("computer is playing for you")
    host.process.send_signal(signal.SIGINT)
    host.expect("Still connected: Bo")
    host.type(1).expect("Serving until")
    assert "The dice check out" in guest.type("/resign").ends_with(0)
    assert "Stopped serving" in host.ends_with(130)


def test_a_move_made_while_the_line_is_down_arrives_once(server, minipoly):
    code = server.create()["code"]
    with Relay(server.port) as relay:
        ada = minipoly("join", f"{relay.url}/g/{code}", "--name", "Ada")
        ada.expect("Waiting for 1 more")
        server.join(code, "Bo")
        ada.expect("1. Roll")
        relay.accepting = False
        relay.cut()
        ada.expect("Reconnecting")
        ada.type(1).expect("will be sent")
        relay.accepting = True
        ada.expect("Connected again")
        ada.expect("Ada rolls")
    assert len(choices(server, code)) == 1


def test_a_seat_outlives_its_address(server, minipoly):
    code = server.create()["code"]
    with Relay(server.port) as old:
        minipoly("join", f"{old.url}/g/{code}", "--name", "Ada").expect("Waiting for 1 more")
    server.join(code, "Bo")
    moved = minipoly("join", link_to(server, code))
    moved.expect(f"was saved at {old.url}")
    assert "Ada rolls" not in moved.output
    moved.type(1, 1).expect("Ada rolls")


def test_a_seat_key_moves_a_seat_to_another_computer(server, minipoly):
    code = server.create()["code"]
    first = minipoly("join", link_to(server, code), "--name", "Ada").type("/key").end_input()
    first.expect("Waiting for 1 more")
    server.join(code, "Bo")
    key = re.search(r"seat key of Ada: (\S+)", first.ends_with(0))[1]
    assert "fits no seat" in minipoly("join", link_to(server, code), "--key", key[::-1], user="other").ends_with(1)
    minipoly("join", link_to(server, code), "--key", key.lower(), user="other").type(1).expect("Ada rolls")


def test_a_scripts_lines_wait_for_its_menu_and_its_words_are_never_lost(server, minipoly):
    code = server.create()["code"]
    token = server.join(code, "Ada")
    bo = minipoly("join", link_to(server, code), "--name", "Bo").type("/say [/b] 你好", "/resign").end_input()
    bo.expect("Waiting for Ada")
    assert server.snapshot(code)["seq"] == 2
    while (menu := server.snapshot(code)["state"]["menu"]) and menu["seat"] == 0:
        server.move(code, [token])
    assert "<Bo> [/b] 你好" in bo.ends_with(0)
    assert eventually(lambda: server.snapshot(code)["state"]["result"])["reason"] == "resigned"


def test_a_game_is_saved_replayed_and_verified_from_its_file(server, minipoly, tmp_path):
    code, tokens = server.started(settings={"round_limit": 2})
    minipoly("join", link_to(server, code), f"--key={tokens[0]}").end_input().ends_with(0)
    server.finish(code, tokens)
    file = tmp_path / "game.json"
    minipoly("save", link_to(server, code), file).ends_with(0)
    replay = minipoly("replay", file).ends_with(0)
    assert all(event.get("text", "") in replay for update in server.record(code) for event in update["events"])
    assert "commitment saved with your seat matched" in minipoly("verify", file).ends_with(0)
    file.write_text(re.sub(r'"dice":\[(\d)', lambda die: f'"dice":[{int(die[1]) % 6 + 1}', file.read_text(), count=1))
    assert "Draw 0, in update 3" in minipoly("verify", file).ends_with(1)


def test_a_public_game_is_picked_from_the_list(own_server, minipoly):
    own_server.create()
    own_server.join(own_server.create("mini", public=True)["code"], "Ada")
    bo = minipoly("--server", own_server.url).type(2, "/list", 1, "Bo")
    bo.expect(r"1\. Mini Monopoly with Ada: 1 seat free \(\w+\)\nChoose 1:")
    bo.expect("The game begins")


def test_joining_a_finished_game_shows_its_result(server, minipoly):
    code, tokens = server.started()
    server.act(code, tokens[0], type="resign")
    output = minipoly("join", link_to(server, code)).ends_with(0)
    assert "Railroad" in output
    assert "Game over. Bo wins" in output


def test_a_script_that_comes_back_to_a_seat_on_autopilot_takes_it_back_with_one_line(server, minipoly):
    code = server.create()["code"]
    server.join(code, "Ada")
    token = server.join(code, "Bo")
    server.act(code, token, type="autopilot", on=True)
    bo = minipoly("join", link_to(server, code), f"--key={token}")
    bo.expect("Press Enter to take your seat back")
    bo.type("")
    eventually(lambda: not server.snapshot(code)["state"]["players"][1]["autopilot"])
