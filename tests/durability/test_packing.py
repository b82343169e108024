"""A server packs finished games by itself, and can be killed while it does."""

import sqlite3
from contextlib import closing

import pytest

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


@pytest.mark.parametrize(
    ("accepted", "used"),
    [
        ("identity", None),
        ("br, gzip", "gzip"),
        ("gzip;q=0", None),
        ("gzip, deflate, br, zstd", "zstd"),
        ("zstd; q=0.0, gzip", "gzip"),
    ],
)
def test_a_record_is_compressed_only_in_a_way_that_the_client_takes(server, accepted, used):
    code, _ = server.started("classic")
    plain, answer = (
        server.http.get(f"/games/{code}/record", headers={"Accept-Encoding": each}) for each in ("identity", accepted)
    )
    assert answer.headers.get("content-encoding") == used
    assert answer.content == plain.content
