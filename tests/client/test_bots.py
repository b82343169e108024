import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import minipoly_client
from minipoly_client import Choice, LiveBot, Refusal, play, play_async
from minipoly_client.saved import seats
from tests.simulator import bots
from tests.simulator.plans import bot, played
from tests.support.paths import DOCS
from tests.support.terminals import Process
from tests.support.waiting import PATIENCE, eventually

EXAMPLE = DOCS / "examples" / "bot.py"


def against_the_computer(server, ruleset="ten", **settings):
    game = server.create(ruleset, seats=["human", "computer"], computer_delay=0, settings=settings)
    return f"{server.url}/g/{game['code']}"


def test_the_example_is_short_and_plays_on_through_a_restart(own_server):
    assert len(EXAMPLE.read_text().splitlines()) < 30
    code = own_server.create(settings={"round_limit": 5}, turn_seconds=0)["code"]
    token = own_server.join(code, "Ada")

    def ada_moves():
        state = own_server.snapshot(code)["state"]
        if state["menu"] and state["menu"]["seat"] == 0:
            own_server.act(code, token, type="choose", menu=state["menu"]["id"], option=state["menu"]["default"])
        return state

    with subprocess.Popen([sys.executable, EXAMPLE, f"{own_server.url}/g/{code}"], stdout=subprocess.PIPE) as bot:
        try:
            eventually(lambda: ada_moves()["round"] >= 2)
            own_server.kill()
            own_server.start()
            result = eventually(lambda: ada_moves()["result"])
            assert bot.communicate(timeout=PATIENCE)[0].decode().strip() == result["text"]
        finally:
            bot.kill()


def test_the_same_example_plays_in_the_simulator():
    command = [sys.executable, "-m", "minipoly_server.simulator", "--ruleset", "mini", "--games", "5", "--json"]
    output = subprocess.check_output([*command, "--cores", "1", "--seats", "bot:thrifty,computer"], cwd=EXAMPLE.parent)
    assert json.loads(output)["games"] == 5


def test_a_bot_can_fill_in_an_options_fields(server):
    def bidder(state, menu):
        for option in menu.options:
            if option.id == "bid_more":
                return Choice(option.id, {"amount": option.fields[0].max})
        return menu.default

    link = against_the_computer(server, "classic", round_limit=15)
    assert play(bidder, link, "Bidder").status == "finished"
    events = [event for update in server.record(link[-6:]) for event in update["events"]]
    assert any(event.get("option") == "bid_more" and event["seat"] == 0 and event["args"] for event in events)


def test_a_wrong_choice_is_raised_and_the_mended_bot_returns_to_its_seat(server):
    link = against_the_computer(server, round_limit=2)
    with pytest.raises(Refusal) as refusal:
        play(lambda state, menu: "fly", link, "Bot")
    assert refusal.value.code == "unknown_option"
    with pytest.raises(TypeError, match="option's id or a Choice"):
        play(lambda state, menu: None, link, "Bot")
    assert play(lambda state, menu: menu.default, link, "Bot").status == "finished"


def test_a_person_is_still_offered_their_own_name_after_their_bot_has_played(server, home):
    with Process(home, "join", against_the_computer(server), "--name", "Ada") as ada:
        ada.end_input().ends_with(0)
    play(lambda state, menu: menu.default, against_the_computer(server, round_limit=1), "Bot")
    with Process(home, "join", against_the_computer(server), terminal=True) as ada:
        assert ada.expect(r"Your name.*\[(\w+)\]")[1] == "Ada"


def test_a_bot_takes_its_seat_back_from_the_autopilot(server):
    code = server.create()["code"]
    ada = server.join(code, "Ada")
    link = f"{server.url}/g/{code}"
    with ThreadPoolExecutor() as pool:
        end = pool.submit(play, lambda state, menu: menu.default, link, "Bot")
        eventually(lambda: server.snapshot(code)["state"]["status"] == "playing")
        try:
            seq = server.act(code, seats.load().games[0].seats[0].token, type="autopilot", on=True).json()["seq"]
            eventually(lambda: server.snapshot(code)["seq"] > seq)
            assert not server.snapshot(code)["state"]["players"][1]["autopilot"]
        finally:
            server.act(code, ada, type="resign")
        assert end.result(PATIENCE).result.winners == [1]


async def test_two_bots_share_a_program(server):
    link = f"{server.url}/g/{server.create(settings={'round_limit': 3})['code']}"
    ends = await asyncio.gather(*(play_async(lambda state, menu: menu.default, link, name) for name in ("A", "B")))
    assert ends[0] == ends[1]
    assert ends[0].result


def test_the_public_names_exist_and_are_documented():
    page = (EXAMPLE.parents[1] / "reference" / "bots.md").read_text(encoding="utf-8")
    for name in minipoly_client.__all__:
        assert getattr(minipoly_client, name)
        assert f"`{name}" in page


def test_a_bot_sees_the_same_on_a_server_as_in_the_simulator(server):
    bots.seen.clear()
    played(bot("recording"), "computer", ruleset="classic", games=1, round_limit=3)
    simulated, _ = bots.seen[0]
    bots.seen.clear()
    link = against_the_computer(server, "classic", round_limit=3)
    play(bots.recording, link, "Bot")
    served, _ = bots.seen[0]
    for field in ("seat", "ruleset", "settings", "board", "controls", "deeds"):
        assert getattr(served, field) == getattr(simulated, field)
    seen = [event for view, _ in bots.seen for event in view.events]
    assert seen == [event for update in server.record(link[-6:]) for event in update["events"]][: len(seen)]
    assert "roll" in [event["kind"] for event in seen]


def test_a_live_bot_offers_through_a_control_and_plays_on_when_one_is_refused(server, caplog):
    attempts = [Choice("offer:1", {"give_cash": 5}), Choice("offer:1", {"give_cash": 9999}), "fly"]

    def react(view):
        return attempts.pop() if attempts and view.control("offer:1") else None

    link = against_the_computer(server, "classic", live=True, round_limit=6, dealt_properties=2)
    assert play(LiveBot(bots.passive, react), link, "Bot").status == "finished"
    events = [event for update in server.record(link[-6:]) for event in update["events"]]
    assert [event["give"]["cash"] for event in events if event["kind"] == "offer" and event["seat"] == 0] == [5]
    assert caplog.text.count("A control was refused") == 2


@pytest.mark.parametrize("live", [False, True])
def test_the_example_trader_plays_on_a_server(server, live):
    link = against_the_computer(server, "classic", live=live, round_limit=10, dealt_properties=3)
    output = subprocess.check_output(
        [sys.executable, EXAMPLE.with_name("trader.py"), link], timeout=PATIENCE, text=True
    )
    assert output.strip() == server.snapshot(link[-6:])["state"]["result"]["text"]
