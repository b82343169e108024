"""Real `minipoly` processes, on pipes or on a pseudo-terminal."""

import os
import re
import subprocess
import sys
import threading
from contextlib import suppress

import pytest

from tests.support.forks import popen
from tests.support.waiting import PATIENCE, eventually

ALWAYS_THE_FIRST = ["1"] * 2000


class Process:
    """Runs `minipoly` with `home` as its data folder. Other keywords are environment variables."""

    def __init__(self, home, *arguments, terminal=False, plain=True, **environment):
        command = [sys.executable, "-m", "minipoly_client", *["--plain"] * plain, *map(str, arguments)]
        environment = os.environ | {"MINIPOLY_HOME": str(home), "PYTHONIOENCODING": "utf-8"} | environment
        environment |= {"COLUMNS": "80", "LINES": "24"}
        self._data, self._seen = b"", 0
        if terminal:
            self._keys, self.tty = pytest.importorskip("pty").openpty()
            self._screen = self._keys
            streams = {"stdin": self.tty, "stdout": self.tty, "stderr": self.tty}
        else:
            streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = popen(command, env=environment, **streams)
        if not terminal:
            self._keys, self._screen, self.tty = self.process.stdin.fileno(), self.process.stdout.fileno(), None
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    @property
    def output(self):
        return self._data.decode("utf-8", "replace").replace("\r\n", "\n")

    def press(self, keys):
        os.write(self._keys, keys.encode())

    def type(self, *lines):
        self.press("".join(f"{line}\n" for line in lines))
        return self

    def expect(self, pattern):
        """Waits for the pattern in what has not been expected yet, and returns the match."""
        try:
            found = eventually(lambda: re.compile(pattern).search(self.output, self._seen))
        except AssertionError:
            pytest.fail(f"never saw {pattern!r} in:\n{self.output}")
        self._seen = found.end()
        return found

    def answer(self, *lines):
        """Types each line once it has been asked for, as a person at a terminal must."""
        for line in lines:
            self.expect(r"[:)] \Z")
            self.type(line)
            self.expect(rf"{re.escape(line)}\n")

    def end_input(self):
        self.process.stdin.close()
        return self

    def ends_with(self, code):
        """Waits for the exit, which must be clean, and returns all that was printed."""
        try:
            self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            pytest.fail(f"still running after:\n{self.output}")
        if self.tty is None:
            self._reader.join(PATIENCE)
        assert "Traceback" not in self.output
        assert self.process.returncode == code, self.output
        return self.output

    def close(self):
        self.process.kill()
        self.process.wait()
        if self.tty is not None:
            os.close(self.tty)
        self._reader.join(PATIENCE)
        if self.tty is not None:
            os.close(self._keys)

    def _read(self):
        with suppress(OSError):
            while data := os.read(self._screen, 65536):
                self._data += data


def full_screen(home, *arguments):
    """`minipoly` as a first-time user starts it, at a colour terminal."""
    return Process(home, *arguments, terminal=True, plain=False, TERM="xterm-256color", LANG="C.UTF-8")


def roll_once(terminal):
    """Goes from the full-screen main menu to a first roll, pressing each key as soon as its screen shows."""
    terminal.press("1")
    for text, keys in [("Start the game", "Ada\r"), ("Roll the die", "\r")]:
        terminal.expect(text)
        terminal.press(keys)
    terminal.expect("Ada rolls")
