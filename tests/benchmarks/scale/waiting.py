"""How long a person waits: for the main menu, for the first roll, and for a server to stop."""

import statistics
import time
from contextlib import ExitStack

from tests.benchmarks.peers.processes import cpu_seconds, family
from tests.support.servers import Server
from tests.support.terminals import full_screen, roll_once

RUNS = 5


def clocks(terminal):
    """The time, and the CPU time of the client together with its server."""
    return time.perf_counter(), cpu_seconds(family(terminal.process.pid))


def first_roll(folder):
    """A first-time user who takes no time to read."""
    runs = []
    for run in range(RUNS):
        began = time.perf_counter()
        with full_screen(folder / str(run)) as terminal:
            terminal.expect("Exit")
            at_menu, cpu_at_menu = clocks(terminal)
            roll_once(terminal)
            at_roll, cpu_at_roll = clocks(terminal)
            runs.append((at_menu - began, at_roll - at_menu, cpu_at_menu, cpu_at_roll - cpu_at_menu))
    names = ("to_menu_s", "then_to_roll_s", "to_menu_cpu_s", "then_to_roll_cpu_s")
    yield "minipoly", dict(zip(names, map(statistics.median, zip(*runs, strict=True)), strict=True))


def sigterm(folder):
    with Server(folder / "games.db", "--no-rate-limits") as server, ExitStack() as stack:
        for _ in range(20):
            game = server.create(seats=["computer"] * 2, settings={"round_limit": 10_000}, computer_delay=0)
            stack.enter_context(server.socket(game["code"], close_timeout=0))
        began = time.perf_counter()
        server.stop()
        yield "SIGTERM, with 20 games and spectators who do not read", {"seconds": time.perf_counter() - began}
