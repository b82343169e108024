"""The peak memory of the commands that read a whole game, from a link and from a saved file."""

import re
import time
from contextlib import suppress
from pathlib import Path

from tests.benchmarks.scale.stored import played_until
from tests.support.servers import Server
from tests.support.terminals import Process, full_screen

END = "\x1b[F"
POLL_SECONDS = 0.02


def peak_memory(folder):
    for updates in (1000, 10_000):
        with Server(folder / f"{updates}.db", "--no-rate-limits") as server:
            code, tokens = played_until(server, updates - 1)
            server.act(code, tokens[0], type="resign")
            link, file = f"{server.url}/g/{code}", folder / f"{updates}.json"
            yield f"saving {updates} updates", {"peak_mb": _command_mb(folder, "save", link, file)}
            for source, game in (("link", link), ("file", file)):
                figures = {f"{name}_mb": _command_mb(folder, name, game) for name in ("verify", "replay")}
                yield f"{updates} updates, by {source}", figures | {"full_screen_mb": _screen_mb(folder, game, updates)}


def _command_mb(home, *arguments):
    """In plain mode, where a replay prints the whole game."""
    peak = 0
    with Process(home, *arguments) as client:
        while client.process.poll() is None:
            peak = max(peak, _peak_mb(client.process.pid))
            time.sleep(POLL_SECONDS)
        client.ends_with(0)
    return peak


def _screen_mb(home, game, updates):
    """The replay, after a jump to its end."""
    with full_screen(home, "replay", game) as terminal:
        terminal.expect(r"Step \d")
        terminal.press(END)
        terminal.expect(f"Step {updates:,} of|Step {updates} of")
        return _peak_mb(terminal.process.pid)


def _peak_mb(pid):
    """0 once it has ended. The peak that `wait4` reports would count this process's own memory, from the fork."""
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) * 1024 / 1e6
    return 0
