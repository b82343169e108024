"""Starts the load generator, load/main.js, and gives it commands."""

import json
import select
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE, Popen

from tests.benchmarks.peers.processes import BenchError, child, clean_environment

REPLY_SECONDS = 120


@dataclass(frozen=True)
class Played:
    seconds: float
    moves: int
    messages: int
    p50_ms: float
    p99_ms: float


@dataclass(frozen=True)
class Load:
    process: Popen[str]

    def open(self, rooms: int, spectators: int = 0, players: int = 2, ruleset: str = "ten") -> None:
        """Adds rooms, each with so many players and spectators connected."""
        kind = {"spectators": spectators, "players": players, "ruleset": ruleset}
        self._ask({"command": "open", "count": rooms, **kind}, REPLY_SECONDS)

    def play(self, seconds: float, every: float = 0) -> Played:
        """Plays in all rooms, a move in each every so many seconds or flat out, until no move is in flight."""
        command: dict[str, object] = {"command": "play", "seconds": seconds, "every": every}
        return Played(**json.loads(self._ask(command, seconds + REPLY_SECONDS)))

    def watch(self, code: str, spectators: int) -> None:
        """Adds spectators to a minipoly game that someone else plays."""
        self._ask({"command": "watch", "code": code, "count": spectators}, REPLY_SECONDS)

    def check_running(self) -> None:
        if self.process.poll() is not None:
            raise BenchError("the load generator failed; its reason is above")

    def _ask(self, command: dict[str, object], timeout: float) -> str:
        assert self.process.stdin
        assert self.process.stdout
        self.check_running()
        print(json.dumps(command), file=self.process.stdin, flush=True)
        if not select.select([self.process.stdout], [], [], timeout)[0]:
            raise BenchError(f"no reply to {command} in {timeout:.0f} s")
        reply: str = self.process.stdout.readline()
        if not reply:
            raise BenchError(f"the load generator failed during {command}; its reason is above")
        return reply


@contextmanager
def fresh_load(server_name: str, address: str, work: Path) -> Iterator[Load]:
    driver = server_name.replace(".", "")
    command = ["node", "load/main.js", driver, address]
    with child(command, cwd=work, env=clean_environment(), stdin=PIPE, stdout=PIPE) as process:
        load = Load(process)
        yield load
        load.check_running()
