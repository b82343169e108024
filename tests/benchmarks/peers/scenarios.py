"""What is measured. Each scenario gets a fresh server and a fresh load generator."""

import time
from collections.abc import Callable

from tests.benchmarks.peers.generator import Load, Played
from tests.benchmarks.peers.server import Server

Metrics = dict[str, float]

BUSY_ROOMS = 50
SPECTATORS = 200
FEW_IDLE_ROOMS = 200
MORE_IDLE_ROOMS = 1000
WARM_UP_SECONDS = 3
SETTLE_SECONDS = 2


def moves(server: Server, load: Load, seconds: float) -> Metrics:
    load.open(BUSY_ROOMS)
    played, cpu_seconds = _play(server, load, seconds)
    return {
        "cpu_us_per_move": 1e6 * cpu_seconds / played.moves,
        "moves_per_second": played.moves / played.seconds,
        "p50_ms": played.p50_ms,
        "p99_ms": played.p99_ms,
        "server_cpu_percent": 100 * cpu_seconds / played.seconds,
    }


def spectators(server: Server, load: Load, seconds: float) -> Metrics:
    load.open(1, SPECTATORS)
    played, cpu_seconds = _play(server, load, seconds)
    return {"cpu_us_per_spectator_message": 1e6 * cpu_seconds / played.messages}


def idle_rooms(server: Server, load: Load, _seconds: float) -> Metrics:
    def rss_after_adding(rooms: int) -> float:
        load.open(rooms)
        time.sleep(SETTLE_SECONDS)
        return server.rss_kib()

    before = rss_after_adding(FEW_IDLE_ROOMS)  # The first rooms pay for what is loaded only once.
    return {"kib_per_idle_room": (rss_after_adding(MORE_IDLE_ROOMS) - before) / MORE_IDLE_ROOMS}


def _play(server: Server, load: Load, seconds: float) -> tuple[Played, float]:
    """Warms up, then returns what was played and the server's CPU seconds for it."""
    load.play(WARM_UP_SECONDS)
    before = server.cpu_seconds()
    played = load.play(seconds)
    return played, server.cpu_seconds() - before


SCENARIOS: list[Callable[[Server, Load, float], Metrics]] = [moves, spectators, idle_rooms]
