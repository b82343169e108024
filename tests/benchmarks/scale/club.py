"""What it costs to open a club that is large and old, beside one that is new."""

import random
import sqlite3
import time
from contextlib import closing

import msgspec
import psutil

from minipoly_server.matches.club import Outcome, SeatOutcome
from minipoly_shared.codes import new_code
from tests.benchmarks.peers.processes import BenchError, cpu_seconds
from tests.support.clubs import Club
from tests.support.servers import Server

MEMBERS, GAMES, PLAYERS = 200, 10_000, 4
ROUNDS, SAMPLES = 5, 100


def opening(folder):
    """The server's CPU time, which depends little on how busy the machine is. The clubs take turns."""
    with Server(folder / "clubs.db", "--no-rate-limits") as server:
        names = [f"Member {number}" for number in range(MEMBERS)]
        new, unplayed, old = Club.made(server, names[0]), Club.made(server, *names), Club.made(server, *names)
        _add_results(server.database, old)
        process = psutil.Process(server.process.pid)

        def cpu_ms(work, club, times=1):
            before = cpu_seconds([process])
            for _ in range(times):
                work(club)
            return 1000 * (cpu_seconds([process]) - before) / times

        def open_page(club):
            """The two requests that the page makes."""
            club.page(club.token(names[0]))
            club.get("/games", limit=8).raise_for_status()

        if sum(games for games, *_ in old.standings().values()) != GAMES * PLAYERS:
            raise BenchError("the club does not count its games")
        clubs = {"a new club": new, f"{MEMBERS} members": unplayed, f"{MEMBERS} members, {GAMES} games": old}
        rounds = [{case: cpu_ms(open_page, club, SAMPLES) for case, club in clubs.items()} for _ in range(ROUNDS)]
        for case in clubs:
            yield case, {"open_cpu_ms": sum(each[case] for each in rounds) / ROUNDS}

        def open_member(club):
            club.get(f"/members/{club.id(names[0])}").raise_for_status()

        def open_after_game():
            old.play(*names[:2])
            return cpu_ms(open_page, old)

        def strike(club):
            club.organise("strike", game=1).raise_for_status()

        rare = {
            "open_after_a_game_cpu_ms": sum(open_after_game() for _ in range(SAMPLES)) / SAMPLES,
            "first_member_page_cpu_ms": cpu_ms(open_member, old),
            "member_page_cpu_ms": cpu_ms(open_member, old, SAMPLES),
            "strike_cpu_ms": cpu_ms(strike, old),
            "csv_cpu_ms": cpu_ms(lambda club: club.get("/results.csv").raise_for_status(), old),
        }
        yield "the same club", rare


def _add_results(database, club):
    """Results as the server stores them. Their games are gone, as after `--keep-days`."""
    club_id, draw = club.page()["id"], random.Random(0)

    def row(number):
        players = enumerate(draw.sample([*club.members], PLAYERS), start=1)
        seats = [SeatOutcome(name, place, club.id(name)) for place, name in players]
        outcome = Outcome(ruleset="classic", finished=time.time(), reason="bankruptcy", seats=seats)
        return club_id, number, new_code(), number, msgspec.json.encode(outcome)

    with closing(sqlite3.connect(database)) as connection, connection:
        connection.executemany("INSERT INTO club_results VALUES (?, ?, ?, ?, ?)", map(row, range(1, GAMES + 1)))
        connection.execute("UPDATE clubs SET results = ? WHERE id = ?", (GAMES, club_id))
