"""A Cloudflare quick tunnel: an https address on the internet that leads to a server on this computer."""

import asyncio
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from minipoly_client.core import tether
from minipoly_client.errors import ClientError
from minipoly_client.text import tr

DOWNLOADS = "https://developers.cloudflare.com/cloudflare-one/connections/connect-networks/downloads/"
START_SECONDS = 60
FIRST_RETRY, LONGEST_RETRY = 1, 60  # Cloudflare limits how often an address may ask for a tunnel.

FLAGS = [
    *("--config", os.devnull),  # Or it would read the user's own config.yml, whose rules would answer every request.
    *("--protocol", "http2"),  # For a quick tunnel it otherwise tries only QUIC, which many networks block.
    "--no-autoupdate",  # An update would restart it, with a new address.
]

# What cloudflared logs. The address comes first, and works only once a connection is registered.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com\b")
_REGISTERED = re.compile(r"Registered tunnel connection|Connection \S+ registered")
_FORGOTTEN = re.compile(r"tunnel not found", re.IGNORECASE)  # As after a long sleep. It would retry for ever.
_TIME_AND_LEVEL = re.compile(r"^\S+ [A-Z]{3} ")


class Tunnel:
    """While it is open, `url` is its address, or None between one tunnel's death and the next one's start."""

    def __init__(self, program: str, on_change: Callable[[], None]) -> None:
        """`on_change` is called when `url` changes by itself."""
        self.url: str | None = None
        self._program, self._on_change = program, on_change
        self._keeper: asyncio.Task[None] | None = None
        self._run: _Cloudflared | None = None

    async def open(self, server: str) -> None:
        """Returns once the internet can reach that server. Raises a ClientError if the first try fails."""
        if not self._keeper:
            run = await self._start(server)
            self._keeper = asyncio.create_task(self._keep_open(server, run))

    def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
        self._keeper = None
        self._stop()

    async def _start(self, server: str) -> "_Cloudflared":
        run = self._run = _Cloudflared(self._program, server)
        try:
            self.url = await run.address()
        except BaseException:
            self._stop()
            raise
        return run

    def _stop(self) -> None:
        if self._run:
            self._run.stop()
        self._run = self.url = None

    async def _keep_open(self, server: str, run: "_Cloudflared") -> None:
        wait = FIRST_RETRY
        while True:
            opened = time.monotonic()
            await run.until_dead()
            self._stop()
            self._on_change()
            wait = FIRST_RETRY if time.monotonic() - opened > LONGEST_RETRY else wait
            while not self.url:
                await asyncio.sleep(wait)
                wait = min(2 * wait, LONGEST_RETRY)
                with suppress(ClientError):
                    run = await self._start(server)
            self._on_change()


class _Cloudflared:
    """One run of the program. Its log must be read throughout, or the pipe would fill and stall it."""

    def __init__(self, program: str, server: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-I", tether.__file__, program, "tunnel", *FLAGS, "--url", server],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # These would make it another kind of tunnel, or change its log.
            env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
            # Ctrl-C is for the client alone, which may go on serving its guests.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    async def address(self) -> str:
        """Waits until the tunnel works. Raises a ClientError with the program's last line, if it ends or stalls."""
        found, cause = None, tr("it stopped without a word")
        try:
            async with asyncio.timeout(START_SECONDS):
                while line := await self._line():
                    found = found or _ADDRESS.search(line)
                    if found and _REGISTERED.search(line):
                        return found[0]
                    cause = _TIME_AND_LEVEL.sub("", line).strip().rstrip(".") or cause
        except TimeoutError:
            cause = tr("it could not connect in time, so a firewall may be blocking port 7844")
        problem = tr("cloudflared could not open a tunnel: {cause}.", cause=cause)
        raise ClientError(f"{problem} {tr('Without --internet, friends on your own network can still join.')}")

    async def until_dead(self) -> None:
        while (line := await self._line()) and not _FORGOTTEN.search(line):
            pass

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()
        if sys.platform != "win32":
            with suppress(OSError):  # Its group is empty by now, unless something had killed the tether alone.
                os.killpg(self._process.pid, signal.SIGKILL)

    async def _line(self) -> str:
        assert self._process.stdout
        return (await asyncio.to_thread(self._process.stdout.readline)).decode(errors="replace")


def find_cloudflared() -> str:
    """Its path. Raises a ClientError that says how to get it."""
    if program := shutil.which("cloudflared"):
        return program
    advice = tr(
        "--internet needs Cloudflare's free program cloudflared, which is not installed. It needs no account. "
        "On macOS, run `brew install cloudflared`. On Windows, run `winget install Cloudflare.cloudflared`. "
        "For Linux, see {link}",
        link=DOWNLOADS,
    )
    raise ClientError(advice)
