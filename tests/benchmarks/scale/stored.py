"""What stored games cost: in time when there are many or long ones, and in bytes."""

import os
import sqlite3
import statistics
import time
from contextlib import closing

from minipoly_server.storage.compression import BLOCK
from minipoly_shared.codes import new_code
from tests.support.servers import Server
from tests.support.waiting import eventually

SAMPLES = 100


def median_ms(work, items):
    timings = []
    for item in items:
        began = time.perf_counter()
        work(item)
        timings.append(1000 * (time.perf_counter() - began))
    return statistics.median(timings)


def opening_ms(server, codes):
    """A game sleeps as soon as its socket closes, so each of these reads it from the database."""

    def open_game(code):
        with server.socket(code) as socket:
            assert socket.first["type"] == "snapshot"

    return median_ms(open_game, codes)


def many_games(folder):
    for count in (10_000, 100_000):
        path = folder / f"{count}.db"
        with Server(path) as server:
            original, tokens = server.started(public=True)
            server.move(original, tokens)
            server.act(original, tokens[0], type="resign")
        codes = _multiply(path, original, count)
        os.sync()  # Or the system would still be writing them out during the measurement.
        began = time.perf_counter()
        with Server(path, "--no-rate-limits") as server:
            server.http.get(f"{server.url}/healthz").raise_for_status()
            figures = {
                "start_ms": 1000 * (time.perf_counter() - began),
                "list_ms": median_ms(lambda _: server.http.get("/games").raise_for_status(), range(SAMPLES)),
                "open_ms": opening_ms(server, codes[:: count // SAMPLES]),
            }
        yield f"{count} stored games", figures


def _multiply(path, original, count):
    """Copies one short, finished game under new codes."""
    codes = list({new_code() for _ in range(2 * count)} - {original})[: count - 1]
    copies = (
        "INSERT INTO games SELECT :new, created, public, seq, status, vacant, updated, state FROM games",
        "INSERT INTO terms SELECT :new, CAST(replace(terms, :old, :new) AS BLOB), board FROM terms",
        "INSERT INTO updates SELECT :new, seq, body FROM updates",
    )
    with closing(sqlite3.connect(path)) as database, database:
        for copy in copies:
            database.executemany(f"{copy} WHERE code = :old", ({"new": code, "old": original} for code in codes))
    return codes


def played_until(server, updates):
    """A game of `ten` with so many updates, and its tokens."""
    code, tokens = server.started(settings={"round_limit": 10_000})
    with server.socket(code, tokens[0]) as ada, server.socket(code, tokens[1]) as bo:
        frame = bo.first
        while frame["seq"] < updates:
            menu = frame["state"]["menu"]
            (ada, bo)[menu["seat"]].send(type="choose", menu=menu["id"], option=menu["options"][0]["id"])
            frame, _ = ada.receive(), bo.receive()
    return code, tokens


def long_game(folder):
    for updates in (10, 10_000):
        with Server(folder / f"{updates}.db", "--no-rate-limits") as server:
            code, _ = played_until(server, updates)
            server.stop()
            server.start()
            yield f"a game of {updates} updates", {"open_ms": opening_ms(server, [code] * SAMPLES)}


def disk(folder):
    cases = {
        "ten, quick": ("ten", 2, {"round_limit": 30}),
        "mini": ("mini", 2, {}),
        "classic, 4 players, live, 40 rounds": ("classic", 4, {"round_limit": 40, "dealt_properties": 3, "live": True}),
    }
    for case, (ruleset, players, settings) in cases.items():
        path = folder / f"{ruleset}.db"
        with Server(path):
            pass
        empty = _bytes_in_use(path)
        with Server(path, "--no-rate-limits") as server:
            request = {"seats": ["computer"] * players, "settings": settings, "computer_delay": 0}
            codes = [server.create(ruleset, **request)["code"] for _ in range(10)]
            moves = [_played_out(server, code) for code in codes]
            fetched = {way: sum(_fetched_bytes(server, code, way) for code in codes) for way in ("zstd", "gzip")}
            server.stop()
            played = _bytes_in_use(path) - empty
            _let_it_pack(server, codes)
        sizes = {"played": played, "packed": _bytes_in_use(path) - empty, **fetched}
        yield case, {f"{name}_kb_per_500_updates": size / sum(moves) / 2 for name, size in sizes.items()}


def _bytes_in_use(path):
    """Without the free pages, which later games fill."""
    with closing(sqlite3.connect(path)) as database:
        query = """SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
        return database.execute(query).fetchone()[0]


def _fetched_bytes(server, code, encoding):
    after, size = 0, 0
    while after is not None:
        page = server.http.get(f"/games/{code}/record", params={"after": after}, headers={"Accept-Encoding": encoding})
        after, size = page.json()["next"], size + page.num_bytes_downloaded
    return size


def _let_it_pack(server, codes):
    packed = "SELECT count(*) FROM games JOIN updates USING (code, seq) WHERE substr(body, 1, 1) = ?"
    with closing(sqlite3.connect(server.database, isolation_level=None)) as database:
        database.execute("UPDATE games SET updated = updated - 3600")
        server.start()
        eventually(lambda: database.execute(packed, [BLOCK]).fetchone()[0] == len(codes))


def _played_out(server, code):
    return eventually(lambda: (snapshot := server.snapshot(code))["state"]["result"] and snapshot["seq"])
