"""What released versions stored must open in every later one. A sample is never made again, only joined by more."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from minipoly_server.storage.compression import BLOCK
from tests.support.paths import SAMPLES
from tests.support.servers import Server
from tests.support.waiting import eventually

EXPECTED = json.loads((SAMPLES / "sqlite-1.json").read_text())
GAMES, TOKENS = EXPECTED["games"], EXPECTED["tokens"]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    copy = shutil.copy(SAMPLES / "sqlite-1.sqlite", tmp_path_factory.mktemp("sample"))
    with Server(copy) as server:
        yield server


def holds_all_that_it_did(server, game):
    record = server.record(game["code"])
    assert hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest() == game["record_sha256"]
    state, stored = server.snapshot(game["code"])["state"], record[-1]["state"]
    assert [player["worth"] for player in state["players"]] == [player["worth"] for player in stored["players"]]
    assert (state["menu"] or {}).get("id") == game["menu"]
    return state


@pytest.mark.parametrize("name", ["ten", "mini", "offer", "auction"])
def test_a_running_game_of_format_1_goes_on_to_its_end(sample, name):
    code = GAMES[name]["code"]
    state = holds_all_that_it_did(sample, GAMES[name])
    for player in state["players"]:
        if player["kind"] == "human":
            sample.act(code, TOKENS[player["seat"]], type="autopilot", on=True).raise_for_status()
    assert eventually(lambda: sample.snapshot(code)["state"]["result"])["winners"]


def test_a_waiting_game_of_format_1_can_be_found_and_joined(sample):
    code = GAMES["waiting"]["code"]
    holds_all_that_it_did(sample, GAMES["waiting"])
    assert [game["code"] for game in sample.http.get("/games").json()["games"]] == [code]
    assert sample.move(code, [TOKENS[0], sample.join(code, "Bo")]).status_code == 200


def test_a_finished_game_of_format_1_is_packed_and_keeps_its_result(sample):
    with closing(sqlite3.connect(sample.database)) as database:
        eventually(lambda: database.execute("SELECT 1 FROM updates WHERE substr(body, 1, 1) = ?", [BLOCK]).fetchall())
    assert holds_all_that_it_did(sample, GAMES["finished"])["result"]["winners"] == [1]


def test_a_board_file_of_format_1_can_be_played(server):
    code, tokens = server.started("classic", board_toml=(SAMPLES / "board-1.toml").read_text(encoding="utf-8"))
    squares = server.snapshot(code)["board"]["squares"]
    assert (len(squares), squares[39]["name"], squares[39]["price"]) == (40, "Zenith Point", 400)
    assert server.move(code, tokens).status_code == 200


@pytest.mark.parametrize("file", ["games-2.sqlite", "packed-1.sqlite"])
def test_games_of_format_2_keep_their_messages_keys_and_places(tmp_path, file):
    debt, finished = json.loads((SAMPLES / "games-2.json").read_text()).values()
    with Server(shutil.copy(SAMPLES / file, tmp_path)) as server:
        assert holds_all_that_it_did(server, finished)["result"]["places"] == [[2], [0], [1]]
        menu, record = holds_all_that_it_did(server, debt)["menu"], server.record(debt["code"])
        assert "rent at {square}" in json.dumps(menu["prompt_i18n"])
        repeat = server.act(debt["code"], TOKENS[0], type="chat", text="Hello", key="sample-key")
        assert repeat.json() == {"seq": len(record)}
        assert server.move(debt["code"], TOKENS).json() == {"seq": len(record) + 1}
