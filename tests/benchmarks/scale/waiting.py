"""How long a person waits: for the main menu, for the first roll, and for a server to stop."""

import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
import termios
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.benchmarks.peers.processes import BenchError, child, cpu_seconds, family
from tests.servers import PATIENCE, Server

RUNS = 5
MAIN_MENU = b"Exit"
# What to wait for, and the keys to press at once.
TO_THE_FIRST_ROLL = [(b"Start the game", b"Ada\r"), (b"Roll the die", b"\r"), (b"Ada rolls", b"")]


class Terminal:
    def __init__(self, screen, pid):
        self._screen, self._pid = screen, pid
        self._unread = b""

    def wait_for(self, text):
        deadline = time.monotonic() + PATIENCE  # For the whole wait, since a blinking cursor never stops writing.
        while text not in self._unread:
            left = deadline - time.monotonic()
            if left <= 0 or not select.select([self._screen], [], [], left)[0]:
                raise BenchError(f"minipoly never showed {text.decode()!r}")
            self._unread += os.read(self._screen, 65536)
        self._unread = self._unread.partition(text)[2]

    def clocks(self):
        """The time, and the CPU time of the client together with its server."""
        return time.perf_counter(), cpu_seconds(family(self._pid))

    def press(self, keys):
        os.write(self._screen, keys)


@contextmanager
def minipoly_in_a_terminal(home):
    screen, tty = pty.openpty()
    fcntl.ioctl(tty, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    environment = os.environ | {"MINIPOLY_HOME": str(home), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
    command = [str(Path(sys.executable).with_name("minipoly"))]
    try:
        with child(command, env=environment, stdin=tty, stdout=tty, stderr=subprocess.STDOUT) as process:
            yield Terminal(screen, process.pid)
    finally:
        os.close(tty)
        os.close(screen)


def roll_once(terminal):
    """From the main menu. Raises BenchError unless each screen comes, and the roll is reported."""
    terminal.press(b"1")
    for text, keys in TO_THE_FIRST_ROLL:
        terminal.wait_for(text)
        terminal.press(keys)


def first_roll(folder):
    """A first-time user who takes no time to read."""
    runs = []
    for run in range(RUNS):
        began = time.perf_counter()
        with minipoly_in_a_terminal(folder / str(run)) as terminal:
            terminal.wait_for(MAIN_MENU)
            at_menu, cpu_at_menu = terminal.clocks()
            roll_once(terminal)
            at_roll, cpu_at_roll = terminal.clocks()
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
