"""Many rooms, many spectators, and more than one server."""

import socket
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack

import psutil

from tests.benchmarks.peers import workfolder
from tests.benchmarks.peers.generator import fresh_load
from tests.benchmarks.peers.processes import cpu_seconds, family
from tests.support.postgres import Postgres
from tests.support.servers import Server

PACED_SECONDS = 20
MOVES_IN_CLASSIC = 400  # About two whole games, since the later moves cost more.


def load_on(*servers):
    return fresh_load("minipoly", ",".join(f"127.0.0.1:{server.port}" for server in servers), workfolder.DEFAULT)


def rooms(folder):
    for count in (500, 5000):
        with Server(folder / f"{count}.db", "--no-rate-limits") as server, load_on(server) as load:
            process = psutil.Process(server.process.pid)
            load.open(20)  # These pay for what is loaded only once.
            load.play(1)
            empty = process.memory_info().rss
            load.open(count - 20)
            load.play(4, every=2)
            before = cpu_seconds([process])
            played = load.play(PACED_SECONDS, every=2)
            figures = {
                "moves_per_second": played.moves / played.seconds,
                "p50_ms": played.p50_ms,
                "p99_ms": played.p99_ms,
                "cpu_percent": 100 * (cpu_seconds([process]) - before) / played.seconds,
                "kib_per_room": (process.memory_info().rss - empty) / 1024 / (count - 20),
            }
        yield f"{count} live rooms", figures


def pauses(folder):
    """The longest wait for a pong, while 5,000 rooms fill up and play, and then while 2,000 more come and go."""
    with Server(folder / "games.db", "--no-rate-limits") as server, load_on(server) as load:

        def fill():
            for _ in range(10):
                load.open(500)

        def come_and_go():
            for _ in range(40):
                with load_on(server) as passing:
                    passing.open(50)
                    passing.play(1, every=1)

        phases = {"filling": fill, "playing": lambda: load.play(30, every=10), "churn": come_and_go}
        with server.socket(server.started()[0]) as line, ThreadPoolExecutor(1) as thread:
            figures = {f"{name}_ms": _longest_ping(line, thread.submit(phase)) for name, phase in phases.items()}
    yield "the longest pause with 5000 rooms", figures


def _longest_ping(line, work):
    longest = 0
    while wait([work], timeout=0.01).not_done:
        sent = time.perf_counter()
        line.send(type="ping")
        line.receive("pong")
        longest = max(longest, time.perf_counter() - sent)
    work.result()
    return 1000 * longest


def classic(folder):
    """The two take turns, so that a slow spell of the machine does not fall on one alone."""
    with ExitStack() as stack:
        tables, cpu, moves = {}, Counter(), Counter()
        for ruleset, players in (("ten", 2), ("classic", 4)):
            server = stack.enter_context(Server(folder / f"{ruleset}.db", "--no-rate-limits"))
            load = stack.enter_context(load_on(server))
            load.open(50, players=players, ruleset=ruleset)
            load.play(3)
            tables[ruleset] = [psutil.Process(server.process.pid)], load
        while moves["classic"] < 50 * MOVES_IN_CLASSIC:
            for ruleset, (process, load) in tables.items():
                before = cpu_seconds(process)
                moves[ruleset] += load.play(3).moves
                cpu[ruleset] += cpu_seconds(process) - before
    for ruleset in tables:
        yield ruleset, {"us_per_move": 1e6 * cpu[ruleset] / moves[ruleset]}


def spectators(folder):
    for count in (1, 100, 1000):
        with (
            Server(folder / f"{count}.db", "--no-rate-limits") as server,
            load_on(server) as load,
            ExitStack() as stack,
        ):
            code, tokens = server.started(settings={"round_limit": 10_000}, turn_seconds=0)
            load.watch(code, count - 1)
            stack.enter_context(_deaf_spectator(server, code))
            players = [stack.enter_context(server.socket(code, token)) for token in tokens]
            latencies = _paced_moves(players, moves=200, pause=0.1)
            load.check_running()
        percentiles = statistics.quantiles(latencies, n=100)
        yield f"{count} spectators, one never reading", {"p50_ms": percentiles[49], "p99_ms": percentiles[98]}


def _deaf_spectator(server, code):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.connect(("127.0.0.1", server.port))
    return server.socket(code, sock=line, max_queue=1, close_timeout=0, ping_interval=None)


def _paced_moves(players, moves, pause):
    """The milliseconds from each choice to the other player's update."""
    menu, latencies = players[-1].first["state"]["menu"], []
    for _ in range(moves):
        time.sleep(pause)
        mover, other = players[menu["seat"]], players[1 - menu["seat"]]
        sent = time.perf_counter()
        mover.send(type="choose", menu=menu["id"], option=menu["options"][0]["id"])
        menu = other.receive("update")["state"]["menu"]
        latencies.append(1000 * (time.perf_counter() - sent))
        mover.receive("update")
    return latencies


def postgres(_folder):
    for count in (1, 2):
        with Postgres() as database, ExitStack() as stack:
            url = database.new_database()
            servers = [stack.enter_context(Server(url, "--no-rate-limits")) for _ in range(count)]
            load = stack.enter_context(load_on(*servers))
            load.open(50)
            load.play(3)
            ours = [psutil.Process(server.process.pid) for server in servers]
            before = cpu_seconds(ours), cpu_seconds(family(database.pid))
            played = load.play(10)
            figures = {
                "server_us_per_move": 1e6 * (cpu_seconds(ours) - before[0]) / played.moves,
                "postgres_us_per_move": 1e6 * (cpu_seconds(family(database.pid)) - before[1]) / played.moves,
                "moves_per_second": played.moves / played.seconds,
                "p50_ms": played.p50_ms,
                "p99_ms": played.p99_ms,
            }
        yield f"{count} on PostgreSQL", figures
