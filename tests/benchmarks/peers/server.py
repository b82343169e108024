"""Starts a server under test, and reads its CPU time and memory."""

import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.benchmarks.peers.processes import BenchError, child, clean_environment, cpu_seconds, family

HOST = "127.0.0.1"
START_SECONDS = 30

# A server's name, and its command as run in the work folder.
COMMANDS = {
    "boardgame.io": "node servers/boardgameio.js {port}",
    "colyseus": "node servers/colyseus.js {port}",
    "floor": "venv/bin/python servers/floor.py {port}",
    "minipoly": "{minipoly} --host {host} --port {port} --database {database} --no-rate-limits",
}


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[str]
    port: int

    def cpu_seconds(self) -> float:
        return cpu_seconds(self._family())

    def rss_kib(self) -> float:
        return sum(member.memory_info().rss for member in self._family()) / 1024

    def wait_until_listening(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline:
            if self.port in self.checked_ports():
                return
            time.sleep(0.1)
        raise BenchError(f"the server was not listening after {START_SECONDS} s")

    def checked_ports(self) -> set[int]:
        """The ports that it listens on. Fails if either end of any of its sockets is not on HOST."""
        sockets = [each for member in self._family() for each in member.net_connections("inet")]
        for each in sockets:
            if any(end and end.ip != HOST for end in (each.laddr, each.raddr)):
                raise BenchError(f"the server has a socket beyond {HOST}: {each}")
        return {each.laddr.port for each in sockets if each.laddr and each.status == psutil.CONN_LISTEN}

    def _family(self) -> list[psutil.Process]:
        if self.process.poll() is not None:
            raise BenchError(f"the server exited with status {self.process.returncode}")
        return family(self.process.pid)


@contextmanager
def fresh_server(name: str, work: Path, minipoly: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory(dir=work) as scratch, Path(scratch, "log").open("w") as log:
        port = _free_port()
        values = {"host": HOST, "port": port, "minipoly": minipoly, "database": f"{scratch}/games.db"}
        command = [word.format_map(values) for word in COMMANDS[name].split()]
        with child(command, cwd=work, env=clean_environment(), stdout=log, stderr=log) as process:
            server = Server(process, port)
            try:
                server.wait_until_listening()
                yield server
                server.checked_ports()
            except (BenchError, psutil.Error) as error:
                output = Path(log.name).read_text(errors="replace")[-2000:] or "(none)"
                raise BenchError(f"{name}: {error}\nThe server's last output:\n{output}") from error


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])
