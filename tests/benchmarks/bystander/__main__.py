"""A bystander plays while another address works the server as hard as it may. See docs/develop/performance.md."""

import argparse
import asyncio
import multiprocessing
import os
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.benchmarks.bystander.loads import LOADS
from tests.benchmarks.bystander.visitor import Visitor
from tests.benchmarks.peers.processes import allow_open_files
from tests.support.servers import Server

MOST_CPU_MS, MOST_MEGABYTES = 50, 100
PAUSE_SECONDS = 0.01
MOVES_PER_VISIT = 25  # After so many moves, the bystander also asks for a snapshot on a new connection.


def cpu_ms(pid):
    """The CPU time of all a process's threads, from the clock that Linux's clock_getcpuclockid would name."""
    return 1000 * time.clock_gettime(~pid << 3 | 2)


def visit(load, port, seconds, report):
    """Runs in a process of its own, so that the bystander never waits for it."""
    visitor = Visitor(port)

    async def for_a_while():
        with suppress(TimeoutError):
            await asyncio.wait_for(load(visitor), seconds)

    asyncio.run(for_a_while())
    report.send(visitor.outcomes)


def play(server, code, tokens, seconds):
    """For each move: the server's CPU time and the clock's until the other player has it, and the server's memory."""
    process, samples, end = psutil.Process(server.process.pid), [], time.monotonic() + seconds
    with server.socket(code, tokens[0]) as ada, server.socket(code, tokens[1]) as bo:
        menu = bo.first["state"]["menu"]
        while time.monotonic() < end:
            mover, other = (ada, bo) if menu["seat"] == 0 else (bo, ada)
            cpu, sent = cpu_ms(process.pid), time.perf_counter()
            mover.send(type="choose", menu=menu["id"], option=menu["default"])
            menu = other.receive("update")["state"]["menu"]
            samples.append((cpu_ms(process.pid) - cpu, 1000 * (time.perf_counter() - sent), process.memory_info().rss))
            mover.receive("update")
            if len(samples) % MOVES_PER_VISIT == 0:
                server.snapshot(code)
            time.sleep(PAUSE_SECONDS)
    return zip(*samples, strict=True)


def measure(prepare, seconds, folder):
    database = folder / "games.db"
    with Server(database, "--no-rate-limits") as server:
        load = prepare(server)
        code, tokens = server.started(settings={"round_limit": 10_000}, turn_seconds=0)
    os.sync()
    disk = database.stat().st_size
    server = Server(database, "--keep-days", "1")
    server.module = "tests.support.few_files"
    with server:
        memory = psutil.Process(server.process.pid).memory_info().rss
        outcomes, report = multiprocessing.Pipe(duplex=False)
        other = multiprocessing.get_context("fork").Process(target=visit, args=(load, server.port, seconds, report))
        other.start()
        report.close()
        cpu, wall, memories = play(server, code, tokens, seconds)
        answers = outcomes.recv()
        other.join()
        assert "Traceback" not in server.log, server.log
        answers["games expired"] = server.log.count(": expired")
    figures = {
        "moves": len(cpu),
        "p99_cpu_ms": statistics.quantiles(cpu, n=100, method="inclusive")[98],
        "max_cpu_ms": max(cpu),
        "p99_ms": statistics.quantiles(wall, n=100, method="inclusive")[98],
        "memory_mb": (max(memories) - memory) / 1e6,
        "disk_mb": (database.stat().st_size - disk) / 1e6,
    }
    return figures, {name: round(count) for name, count in answers.items() if count}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=LOADS, default=list(LOADS))
    parser.add_argument("--seconds", type=float, default=6, help="for each kind of load")
    options = parser.parse_args()
    allow_open_files(2_000)
    for name in options.only:
        with tempfile.TemporaryDirectory(prefix="minipoly-") as folder:
            figures, answers = measure(LOADS[name], options.seconds, Path(folder))
        met = figures["p99_cpu_ms"] < MOST_CPU_MS and figures["memory_mb"] < MOST_MEGABYTES
        shown = (f"{label}={value:,.1f}" for label, value in figures.items())
        print(f"{name}:", *shown, "met" if met else "MISSED", answers, flush=True)


main()
