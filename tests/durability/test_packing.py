"""A server packs finished games by itself, and can be killed while it does."""

import sqlite3
from contextlib import closing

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


def test_a_record_is_compressed_only_for_a_client_that_takes_that(server):
    code, _ = server.started("classic")
    plain, packed, refused = (
        server.http.get(f"/games/{code}/record", headers={"Accept-Encoding": each})
        for each in ("identity", "br, gzip", "gzip;q=0")
    )
    assert [each.headers.get("content-encoding") for each in (plain, packed, refused)] == [None, "gzip", None]
    assert plain.content == packed.content
