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

from tests.benchmarks.peers.processes import child
from tests.servers import PATIENCE, Server

RUNS = 5
MAIN_MENU = b"Exit"
# What to wait for, and the keys to press at once.
TO_THE_FIRST_ROLL = [(b"Start the game", b"Ada\r"), (b"Roll the die", b"\r"), (b"Ada rolls", b"")]


class Terminal:
    def __init__(self, screen):
        self._screen = screen

    def wait_for(self, text):
        seen = b""
        while text not in seen:
            assert select.select([self._screen], [], [], PATIENCE)[0], f"never saw {text!r}"
            seen += os.read(self._screen, 65536)

    def press(self, keys):
        os.write(self._screen, keys)


@contextmanager
def minipoly_in_a_terminal(home):
    screen, tty = pty.openpty()
    fcntl.ioctl(tty, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    environment = os.environ | {"MINIPOLY_HOME": str(home), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
    command = [str(Path(sys.executable).with_name("minipoly"))]
    try:
        with child(command, env=environment, stdin=tty, stdout=tty, stderr=subprocess.STDOUT):
            yield Terminal(screen)
    finally:
        os.close(tty)
        os.close(screen)


def first_roll(folder):
    """A first-time user who takes no time to read."""
    to_menu, to_roll = [], []
    for run in range(RUNS):
        began = time.perf_counter()
        with minipoly_in_a_terminal(folder / str(run)) as terminal:
            terminal.wait_for(MAIN_MENU)
            at_menu = time.perf_counter()
            terminal.press(b"1")
            for text, keys in TO_THE_FIRST_ROLL:
                terminal.wait_for(text)
                terminal.press(keys)
            to_menu.append(at_menu - began)
            to_roll.append(time.perf_counter() - at_menu)
    yield "minipoly", {"to_menu_s": statistics.median(to_menu), "then_to_roll_s": statistics.median(to_roll)}


def sigterm(folder):
    with Server(folder / "games.db", "--no-rate-limits") as server, ExitStack() as stack:
        for _ in range(20):
            game = server.create(seats=["computer"] * 2, settings={"round_limit": 10_000}, computer_delay=0)
            stack.enter_context(server.socket(game["code"], close_timeout=0))
        began = time.perf_counter()
        server.stop()
        yield "SIGTERM, with 20 games and spectators who do not read", {"seconds": time.perf_counter() - began}
