"""A server packs finished games by itself, and can be killed while it does."""

import sqlite3
from contextlib import closing

from tests.support.admin import run_admin
from tests.support.servers import Server
from tests.support.waiting import eventually


def query(server, statement):
    with closing(sqlite3.connect(server.database, timeout=30)) as database, database:
        return database.execute(statement).fetchone()


def emptied_rows(server):
    return query(server, "SELECT count(*) FROM updates WHERE length(body) = 0")[0]


def test_a_kill_while_packing_loses_nothing_and_the_next_start_finishes(tmp_path):
    with Server(tmp_path / "games.db", "--no-rate-limits") as server:
        settings = {"starting_cash": 100_000, "round_limit": 25}
        request = {"seats": ["computer"] * 4, "settings": settings, "computer_delay": 0}
        codes = [server.create("classic", **request)["code"] for _ in range(4)]
        eventually(lambda: all(server.snapshot(code)["state"]["result"] for code in codes))
        records = [server.record(code) for code in codes]
        server.stop()
        query(server, "UPDATE games SET updated = updated - 3600")
        server.start()
        eventually(lambda: emptied_rows(server))
        server.kill()
        server.start()
        assert [server.record(code) for code in codes] == records
        blocks = sum(-(-len(record) // 100) for record in records)
        eventually(lambda: emptied_rows(server) == sum(map(len, records)) - blocks)
        assert [server.record(code) for code in codes] == records


def test_a_game_that_is_damaged_after_packing_is_refused_by_its_code(own_server):
    server = own_server
    games = [server.started() for _ in range(2)]
    for code, tokens in games:
        server.act(code, tokens[0], type="resign").raise_for_status()
    server.stop()
    query(server, "UPDATE games SET updated = updated - 3600")
    server.start()
    eventually(lambda: emptied_rows(server) == 4)
    (bad_block, _), (bad_board, _) = games
    query(server, f"UPDATE updates SET body = substr(body, 1, 30) WHERE code = '{bad_block}' AND seq = 3")
    query(server, f"UPDATE terms SET board = substr(board, 1, 30) WHERE code = '{bad_board}'")
    for code in (bad_block, bad_board):
        for part in ("", "/record", "/log"):
            answer = server.http.get(f"/games/{code}{part}")
            assert answer.status_code == 503
            assert code in answer.json()["error"]["message"]
    assert "is damaged" in run_admin(server.database, "show", bad_block, exits=1)


def test_a_rematch_is_made_even_if_the_chat_that_it_would_carry_over_is_damaged(own_server):
    server = own_server
    code, [ada, _] = server.hosted()
    said = server.act(code, ada, type="chat", text="Again?").json()["seq"]
    for action in ("start", "resign"):
        server.act(code, ada, type=action).raise_for_status()
    query(server, f"UPDATE updates SET body = x'28b52ffd00' WHERE seq = {said}")  # The start of a Zstandard frame.
    assert server.act(code, ada, type="control", id="rematch").status_code == 200
    assert f"game {code}: fault" in server.log
