"""Each kind of load. It prepares games on a server without limits, and returns what the other address then does."""

import asyncio
import base64
import json
import sqlite3
from contextlib import closing
from itertools import cycle

from websockets.frames import Opcode

from tests.benchmarks.bystander.visitor import request, text_frame
from tests.support.boards import dotted_board, game_at_a_large_trade_menu, marked_board, town
from tests.support.clubs import Club
from tests.support.servers import framed
from tests.support.waiting import eventually

GAMES = "/api/v1/games"
ENDLESS = {"settings": {"round_limit": 10_000, "starting_cash": 1_000_000}, "computer_delay": 0}


def _asking(count, requests):
    return lambda visitor: visitor.ask(count, cycle(requests))


def nothing(_server):
    return lambda _: asyncio.Event().wait()


def refused_boards(_server):
    many_keys = "format = 1\n" + "\n".join(f"k{number}=1" for number in range(5900))
    boards = [board for _ in range(70) for board in (marked_board(), dotted_board(), many_keys)]
    return _asking(30, [request(GAMES, {"ruleset": "classic", "seats": ["human"], "board_toml": b}) for b in boards])


def checked_boards(_server):
    files = [base64.b64encode(board.encode()).decode() for _ in range(30) for board in (marked_board(), town())]
    bodies = [*({"file": file} for file in files), {"document": json.dumps({f"k{n}": [{}] for n in range(3000)})}]
    return _asking(30, [request("/api/v1/rulesets/classic/board", body) for body in bodies])


def own_boards(_server):
    game = {"ruleset": "classic", "seats": ["expert"] * 8, "public": True, **ENDLESS}
    return _asking(30, [request(GAMES, {**game, "board_toml": marked_board()}) for _ in range(70)])


def _long_record(server, chats):
    code, tokens = game_at_a_large_trade_menu(server)
    after = server.snapshot(code)["seq"]
    for _ in range(chats):
        server.act(code, tokens[0], type="chat", text="Hello").raise_for_status()
    return code, request(f"{GAMES}/{code}/record?after={after}")


def unread_pages(server):
    _, page = _long_record(server, chats=50)

    async def converse(_reader, writer, _number):
        writer.write(page * 3)
        await asyncio.sleep(5)

    return lambda visitor: visitor.on_each(300, converse, reads=False)


def large_pages(server):
    code, page = _long_record(server, chats=500)
    return _asking(30, [page, page, request(f"{GAMES}/{code}")])


def records(server):
    code = server.create(seats=["computer"] * 2, **ENDLESS)["code"]
    with server.socket(code, close_timeout=0) as watcher:
        while watcher.receive("update")["seq"] < 500:
            pass
    return _asking(10, [request(f"{GAMES}/{code}/record")])


def reviews(server):
    game = {"preset": "quick", "seats": ["computer"] * 4, "computer_delay": 0}
    codes = [server.create("classic", **game)["code"] for _ in range(6)]
    eventually(lambda: all(server.snapshot(code)["state"]["result"] for code in codes))
    return _asking(10, [request(f"{GAMES}/{code}/review") for code in codes])


def clubs(server):
    club = Club.made(server, *(f"Member {number}" for number in range(200)))
    for number in range(50):
        club.play(f"Member {number}", f"Member {number + 1}")
    paths = ["", "/games", "/results.csv", f"/members/{club.id('Member 1')}"]
    return _asking(30, [request(f"/api/v1/clubs/{club.code}{path}") for path in paths])


def qr_codes(_server):
    return _asking(10, [request("/g/ABC234/qr.svg", host="h" * length) for length in (2300, 253)])


def other_reads(server):
    for _ in range(100):
        server.create("classic", public=True, board_toml=marked_board())
    paths = ["/", "/static/game/screen.js", "/openapi.json", "/metrics", "/api/v1/rulesets", f"{GAMES}?limit=100"]
    return _asking(100, [request(path) for path in paths])


def waking(server):
    codes = [server.create("classic", board_toml=marked_board())["code"] for _ in range(100)]
    return _asking(10, [request(f"{GAMES}/{code}") for code in codes])


def chat(server):
    games = [server.started() for _ in range(16)]
    for code, tokens in games:
        server.act(code, tokens[0], type="resign").raise_for_status()
    seats = [(code, token) for code, tokens in games for token in tokens]
    return lambda visitor: visitor.flood(32, seats.__getitem__, text_frame(type="chat", text="Hello " * 80))


def tiny_frames(server):
    code = server.create()["code"]
    data = framed(b"", Opcode.PONG) * 20_000 + text_frame(type="ping") * 100
    return lambda visitor: visitor.flood(200, lambda _: (code, None), data)


def malformed(_server):
    chunks = b"POST /api/v1/games HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n" + b"1\r\n \r\n" * 20_000
    requests = [request(GAMES, {f"k{number}": 1 for number in range(count)}) for count in (300, 5000)]
    return _asking(50, [*requests, request("/", headers="a:b\r\n" * 3000), chunks + b"0\r\n\r\n", b"nonsense\r\n\r\n"])


def idle_connections(_server):
    return lambda visitor: visitor.on_each(1100, lambda reader, *_: reader.read())


def computer_games(server):
    game = {"seats": ["computer"] * 4, **ENDLESS}
    older = [server.create("classic", **game | {"computer_delay": 5})["code"] for _ in range(100)]
    new = request(GAMES, {"ruleset": "classic", **game})
    return _asking(10, [new] * 16 + [each for code in older for each in (new, request(f"{GAMES}/{code}"))])


def expiry(server):
    """The server deletes 20 games of 5,000 updates as it starts."""
    copy = """WITH RECURSIVE numbers(n) AS (SELECT 3 UNION ALL SELECT n + 1 FROM numbers WHERE n < 5000)
        INSERT INTO updates SELECT code, n, body FROM updates, numbers WHERE seq = 2"""
    for _ in range(20):
        server.started()
    with closing(sqlite3.connect(server.database)) as database, database:
        database.execute(copy)
        database.execute("UPDATE games SET seq = 5000, updated = 1")
    return nothing(server)


LOADS = {
    load.__name__: load
    for load in (
        *(nothing, refused_boards, own_boards, unread_pages, large_pages, records, qr_codes, other_reads),
        *(waking, chat, tiny_frames, malformed, idle_connections, computer_games, expiry),
        *(checked_boards, reviews, clubs),
    )
}
