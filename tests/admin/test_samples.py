"""The operator's settings and the club in a database of version 2 must hold in every later version."""

import shutil
from pathlib import Path

from tests.support.clubs import Club
from tests.support.paths import SAMPLES
from tests.support.servers import Server, error_of

CODE, ORGANISER = "ABCDEFGHJKMNPQRSTUVWXYZ234", "the-token-of-the-organiser"


def test_the_games_the_club_the_key_the_block_and_the_switch_all_hold(database, admin, request):
    if isinstance(database, Path):
        shutil.copy(SAMPLES / "sqlite-2.sqlite", database)
    else:
        request.getfixturevalue("postgres").sql(database, (SAMPLES / "postgres-2.sql").read_text(encoding="utf-8"))
    with Server(database, "--trusted-proxies", "127.0.0.1") as server:
        assert error_of(server.http.post("/games", json={"ruleset": "ten"})) == (403, "needs_key")
        assert error_of(server.http.get("/games", headers={"X-Forwarded-For": "203.0.113.9"})) == (403, "forbidden")
        stored = admin("list", "--status", "playing").splitlines()[1].split()[0]
        assert server.snapshot(stored)["state"]["menu"]
        club = Club(server, CODE, ORGANISER)
        assert club.standings() == {"Ada": (1, 1, 1105), "Bo": (1, 0, 895)}
        assert [game["struck"] for game in club.games()] == [True, False]
        assert club.page(club.organiser)["you"]["organiser"]
        server.http.headers["X-Minipoly-Key"] = "the-sample-key"
        code, tokens = server.started()
        assert error_of(server.act(code, tokens[0], type="chat", text="Hello")) == (403, "forbidden")


def test_a_clubs_csv_keeps_its_columns_in_their_order(tmp_path):
    with Server(shutil.copy(SAMPLES / "sqlite-2.sqlite", tmp_path)) as server:
        written = Club(server, CODE, ORGANISER).get("/results.csv").content.splitlines()
    rows = [row.split(b",") for row in (SAMPLES / "results-1.csv").read_bytes().splitlines()]
    assert [row.split(b",")[: len(rows[0])] for row in written] == rows
