"""A client and a server of different versions play together."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.release.comparing import assert_keeps
from tests.support.effort import some_of
from tests.support.single_streets import SINGLE_STREETS
from tests.support.terminals import ALWAYS_THE_FIRST
from tests.support.waiting import PATIENCE, eventually

BOT = Path(__file__).with_name("bot.py")
SEATS = {"classic": ["human", "human", "computer"], "mini": ["human"] * 2, "ten": ["human"] * 2}

either_way = pytest.mark.parametrize(("client", "host"), [("released", "today"), ("today", "released")])
either_client = pytest.mark.parametrize("client", ["released", "today"])


def state_of(server, code):
    return server.snapshot(code)["state"]


def choices_in(record):
    return [event for update in record for event in update["events"] if event["kind"] == "choice"]


@pytest.mark.parametrize(
    ("client", "host", "ruleset"),
    [("today", "released", "classic"), *(("released", "today", ruleset) for ruleset in some_of(SEATS))],
)
def test_a_script_and_a_bot_play_a_whole_game(servers, versions, minipoly, tmp_path, client, host, ruleset):
    server = servers[host]
    game = server.create(ruleset, seats=SEATS[ruleset], settings={"round_limit": 6}, computer_delay=0)
    link = f"{server.url}/g/{game['code']}"
    script = minipoly(client, "join", link, "--name", "Ada").type(*ALWAYS_THE_FIRST)
    environment = os.environ | versions[client] | {"MINIPOLY_HOME": str(tmp_path / "bot")}
    winners = subprocess.check_output([sys.executable, BOT, link], env=environment, timeout=PATIENCE)
    script.ends_with(0)
    record = server.record(game["code"])
    assert json.loads(winners) == record[-1]["state"]["result"]["winners"]
    by_people = [choice for choice in choices_in(record) if choice["by"] == "player"]
    assert {choice["seat"] for choice in by_people} == {0, 1}
    if ruleset == "classic":
        assert {"give_cash": 1} in [choice.get("args") for choice in by_people]
    minipoly(client, "verify", link).ends_with(0)


@either_way
def test_a_game_is_made_watched_and_saved_and_the_other_version_reads_the_file(
    servers, minipoly, tmp_path, client, host
):
    server, file = servers[host], tmp_path / "record.json"
    ten_against_the_computer = (1, 1, 1, 1, 1, "Ada")
    minipoly(client, "--server", server.url).type(*ten_against_the_computer, 1).end_input().ends_with(0)
    [saved] = json.loads((tmp_path / client / "seats.json").read_text(encoding="utf-8"))["games"]
    link = f"{server.url}/g/{saved['code']}"
    spectator = minipoly(client, "watch", link)
    spectator.expect("Ada")
    server.act(saved["code"], saved["seats"][0]["token"], type="autopilot", on=True).raise_for_status()
    spectator.ends_with(0)
    minipoly(client, "save", link, file).ends_with(0)
    minipoly(host, "verify", file).ends_with(0)


def test_the_rulesets_keep_their_presets_and_settings(servers):
    released, today = (servers[version].http.get("/rulesets").json()["rulesets"] for version in ("released", "today"))
    assert_keeps(released, today[: len(released)], ignoring={"rules", "description", "maximum"})
    for old, new in zip(released, today, strict=False):
        for name, setting in old["settings"]["properties"].items():
            assert new["settings"]["properties"][name].get("maximum", 0) >= setting.get("maximum", 0)


@either_client
def test_start_hurry_and_a_rematch_at_a_terminal(server, minipoly, client):
    code = server.create("classic", seats=["human"] * 3, turn_seconds=0.2, computer_delay=0)["code"]
    bo = server.join(code, "Bo")
    with server.socket(code, bo):
        ada = minipoly(client, "join", f"{server.url}/g/{code}", "--name", "Ada", terminal=True)
        ada.expect("/start")
        ada.type("/start")
        deadline = eventually(lambda: state_of(server, code)["menu"], "the start")["deadline"]
        eventually(lambda: time.time() > deadline)
        ada.expect("/hurry")
        ada.type("/hurry")
        eventually(lambda: state_of(server, code)["players"][0]["autopilot"], "Bo to be hurried")
        server.act(code, bo, type="resign").raise_for_status()
    ada.expect(r"1\. Play a rematch\n2\. Leave\n")
    ada.answer("1")
    rematch = eventually(lambda: state_of(server, code)["next_game"], "the rematch")
    [player] = eventually(lambda: state_of(server, rematch)["players"], "Ada to join it")
    assert player["name"] == "Ada"


@either_client
def test_a_script_leaves_comes_back_and_resigns(server, minipoly, client):
    code = server.create("classic", seats=["human", "computer"])["code"]
    join = ("join", f"{server.url}/g/{code}", "--name", "Ada")
    minipoly(client, *join).type("/say hello", "/leave").ends_with(0)
    assert state_of(server, code)["status"] == "playing"
    assert_keeps([{"kind": "chat", "seat": 0, "text": "hello"}], server.record(code)[-1]["events"])
    minipoly(client, *join).type("/resign").ends_with(0)
    assert state_of(server, code)["result"]["winners"] == [1]


@either_client
def test_a_script_hands_its_seat_to_the_computer(server, minipoly, client):
    code = server.create(seats=["human", "computer"], settings={"round_limit": 3}, computer_delay=0)["code"]
    minipoly(client, "join", f"{server.url}/g/{code}", "--name", "Ada").type("/autopilot").ends_with(0)
    assert {choice["by"] for choice in choices_in(server.record(code)) if choice["seat"] == 0} == {"computer"}


def test_resigning_before_the_start_frees_the_seat_and_autopilot_can_be_switched_off(server):
    code = server.create()["code"]
    server.act(code, server.join(code, "Cy"), type="resign").raise_for_status()
    _, bo = server.join(code, "Ada"), server.join(code, "Bo")
    for on in (True, False):
        server.act(code, bo, type="autopilot", on=on).raise_for_status()
        players = state_of(server, code)["players"]
        assert [(player["name"], player["autopilot"]) for player in players] == [("Ada", False), ("Bo", on)]


def test_a_released_bot_plays_bids_builds_and_answers_an_offer_in_a_live_game(server, versions, tmp_path):
    settings = {"live": True, "round_limit": 8, "dealt_properties": 1}
    code = server.create("classic", settings=settings, board_toml=SINGLE_STREETS)["code"]
    ada = server.join(code, "Ada")
    environment = os.environ | versions["released"] | {"MINIPOLY_HOME": str(tmp_path)}
    command = [sys.executable, BOT.with_name("live_bot.py"), f"{server.url}/g/{code}"]
    with server.socket(code, ada, controls=True) as socket, subprocess.Popen(command, env=environment) as bot:
        try:
            state = socket.receive("update")["state"]
            socket.send(type="control", id="offer:1", args={"give_cash": 7})
            while menu := state["menu"]:
                if menu["seat"] == 0:
                    socket.send(type="choose", menu=menu["id"], option=menu["default"])
                while (state := socket.receive("update")["state"])["menu"] and state["menu"]["id"] == menu["id"]:
                    pass
            assert bot.wait(PATIENCE) == 0
        finally:
            bot.kill()
    chosen = [choice["option"].partition(":")[0] for choice in choices_in(server.record(code)) if choice["seat"] == 1]
    assert set(chosen) >= {"roll", "bid", "build", "accept"}
    assert chosen.index("accept") < chosen.index("roll")
