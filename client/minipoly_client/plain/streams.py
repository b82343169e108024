"""Standard input and output. Lines are read without holding up the event loop."""

import asyncio
import codecs
import os
import re
import select
import shutil
import signal
import sys
import threading
import time
from collections import deque
from contextlib import suppress

from rich.cells import cell_len

from minipoly_client.text import tr
from minipoly_shared.text import printable

LONGEST_LINE = 64 * 1024
SIGNAL_SECONDS = 0.3  # How far apart Ctrl-C's signal, and the read that it cuts short, may come.
_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)?")  # What arrow keys and the like send.
_END, _ERASE_LINE, _ERASE_WORD, _ERASE = "\x04", "\x15", "\x17", "\x7f\b"


class OutputLost(Exception):
    """Nothing more can be shown. `str()` is a sentence, or empty if the reader has simply gone."""


def put(data: str | bytes) -> None:
    """Writes at once. Bytes go out as they are, whatever the console's encoding."""
    try:
        if isinstance(data, bytes):
            sys.stdout.buffer.write(data)
        else:
            sys.stdout.write(data)
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python would try once more at exit.
        gone = isinstance(error, BrokenPipeError)
        raise OutputLost("" if gone else tr("Cannot write the output: {cause}.", cause=str(error.strerror))) from None


class EndOfInput(Exception):
    """Standard input has closed, or the user pressed Ctrl-D."""


class Keyboard:
    """Reads one line at a time, and only when asked to. It works on any system, with a pipe or a console."""

    def __init__(self) -> None:
        self._lines: deque[str | None] = deque()  # None is the end of input.
        self._arrived = asyncio.Event()
        self._reading = False
        self._prompt = ""
        self._ctrl_c_at = float("-inf")

    @property
    def has_line(self) -> bool:
        return bool(self._lines)

    async def wait(self) -> None:
        """Returns once there is a line to `take`. Cancelling it loses nothing."""
        while not self._lines:
            self._arrived.clear()
            self._listen()
            await self._arrived.wait()

    def take(self) -> str:
        if (line := self._lines.popleft()) is None:
            raise EndOfInput
        self._prompt = ""
        return line.strip()

    def drop_typed_ahead(self) -> None:
        """Forgets what was typed so far at a terminal, except commands like /say."""
        self._drain()
        self._lines = deque(line for line in self._lines if line is None or line.startswith("/"))

    def note_ctrl_c(self) -> None:
        """On Windows it also ends the read that is under way, which must not pass for the end of input."""
        self._ctrl_c_at = time.monotonic()

    def prompt(self, prompt: str) -> None:
        """Says what the next line is for."""
        if prompt and prompt != self._prompt:
            put(f"{prompt}\n")
        self._prompt = prompt

    def write(self, text: str) -> None:
        """Prints lines without disturbing the one that is being typed."""
        put(f"{text}\n")

    def close(self) -> None:
        """Leaves the terminal as it was found."""

    def _add(self, line: str | None) -> None:
        self._lines.append(line)
        self._reading = False
        self._arrived.set()

    def _drain(self) -> None:
        """Empties the terminal of the keys that it kept while nobody was reading."""
        if self._reading:
            return
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            with suppress(termios.error):
                termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def _listen(self) -> None:
        if not self._reading:
            self._reading = True
            threading.Thread(target=self._read, args=[asyncio.get_running_loop()], daemon=True).start()

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        data = b""
        with suppress(OSError, AttributeError):  # Standard input may be closed, or missing.
            # Unbuffered, because a thread that waits in the buffer holds a lock that Python needs at exit.
            raw = sys.stdin.buffer.raw  # type: ignore[union-attr]
            while not (data := raw.readline(LONGEST_LINE)) and raw.isatty() and self._was_ctrl_c():
                pass
        line = data.decode(sys.stdin.encoding, "replace").removeprefix("\ufeff") if data else None
        with suppress(RuntimeError):  # The loop has ended.
            loop.call_soon_threadsafe(self._add, line)

    def _was_ctrl_c(self) -> bool:
        ended = time.monotonic()
        time.sleep(SIGNAL_SECONDS)
        return self._ctrl_c_at > ended - SIGNAL_SECONDS


class LineEditor(Keyboard):
    """Reads a Unix terminal key by key, so that news never breaks into a half-typed line. It prints no escapes."""

    def __init__(self) -> None:
        super().__init__()
        self._draft = ""
        self._shown = ""
        self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("replace")
        if sys.platform != "win32":
            import termios
            import tty

            self._mode = termios.tcgetattr(0)
            tty.setcbreak(0, termios.TCSANOW)
            loop = asyncio.get_running_loop()
            loop.add_reader(0, self._read_keys)
            loop.add_signal_handler(signal.SIGCONT, tty.setcbreak, 0, termios.TCSANOW)  # Back from Ctrl-Z.

    def prompt(self, prompt: str) -> None:
        self._prompt = prompt
        self._redraw()

    def write(self, text: str) -> None:
        self._redraw(above=f"{text}\n")

    def close(self) -> None:
        self._draft = self._prompt = ""
        if sys.platform != "win32":
            import termios

            asyncio.get_running_loop().remove_reader(0)
            with suppress(termios.error, OutputLost):  # The terminal may be gone.
                self._redraw()
                termios.tcsetattr(0, termios.TCSANOW, self._mode)

    def _drain(self) -> None:
        self._read_keys()
        if not self._draft.startswith("/"):
            self._draft = ""

    def _listen(self) -> None:
        """It is always listening."""

    def _read_keys(self) -> None:
        if not select.select([0], [], [], 0)[0]:
            return
        data = b""
        with suppress(OSError):
            data = os.read(0, LONGEST_LINE)
        if not data:
            asyncio.get_running_loop().remove_reader(0)
            self._add(None)
            return
        for key in _ESCAPE_SEQUENCE.sub("", self._decoder.decode(data)):
            self._press(key)
        self._redraw()

    def _press(self, key: str) -> None:
        if key in "\r\n":
            prompt, line = self._prompt, self._draft
            self._prompt = self._draft = ""
            self.write(f"{prompt} {printable(line)}".lstrip())
            self._add(line)
        elif key == _END and not self._draft:
            self._add(None)
        elif key in _ERASE:
            self._draft = self._draft[:-1]
        elif key == _ERASE_WORD:
            self._draft = re.sub(r"\S*\s*$", "", self._draft, count=1)
        elif key == _ERASE_LINE:
            self._draft = ""
        elif key >= " " or key == "\t":
            self._draft += key.expandtabs(1)

    def _redraw(self, above: str = "") -> None:
        """Rewrites the last line. One that is too long shows its end, so that it never wraps."""
        line = f"{self._prompt} {printable(self._draft)}".lstrip()
        room = shutil.get_terminal_size().columns - 1
        line = line[-room:]
        while cell_len(line) > room:
            line = line[1:]
        text = above + line
        if text.startswith(self._shown):
            put(text.removeprefix(self._shown))
        else:
            put(f"\r{' ' * cell_len(self._shown)}\r{text}")
        self._shown = line
