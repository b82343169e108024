"""The `minipoly-server` command."""

import asyncio
import gc
import ipaddress
import json
import logging
import os
import sys
import threading
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import replace
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import urlsplit

import typer

from minipoly_server import process
from minipoly_server.admin import cli as admin
from minipoly_server.costs.limits import NO_RATE_LIMITS, Limits
from minipoly_server.storage.copying import Outcome, copy_database
from minipoly_server.storage.sqlite.backup import back_up
from minipoly_server.storage.store import CannotOpen

if TYPE_CHECKING:
    from minipoly_server.serving import Running

log = logging.getLogger(__name__)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.add_typer(admin.app, name="admin")


def _public_url(url: str | None) -> str | None:
    if not url:
        return None
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        plain = not (parts.query or parts.fragment or parts.username or parts.port == 0)
        if parts.scheme in ("http", "https") and parts.hostname and plain and " " not in url.strip():
            return parts.geturl().rstrip("/")
    raise typer.BadParameter("give it as https://games.example.org, with a port or a path if need be")


def _proxies(networks: str | None) -> str | None:
    if networks and networks != "*":
        try:
            for network in networks.split(","):
                ipaddress.ip_network(network.strip())
        except ValueError as error:
            raise typer.BadParameter(str(error)) from None
    return networks or None


def _option(name: str, text: str, **more: Any) -> Any:
    return typer.Option(f"--{name}", help=text, envvar=f"MINIPOLY_{name.upper().replace('-', '_')}", **more)


@app.callback(invoke_without_command=True)
def run(
    context: typer.Context,
    host: Annotated[str, _option("host", "The address to listen on; 0.0.0.0 for the whole network.")] = "127.0.0.1",
    port: Annotated[int, _option("port", "The port; 0 picks a free one.", min=0, max=65535)] = 8000,
    database: Annotated[str, _option("database", "A SQLite file, or a postgresql:// URL.")] = "minipoly.db",
    public_url: Annotated[
        str | None, _option("public-url", "The server's address as players reach it.", callback=_public_url)
    ] = None,
    trusted_proxies: Annotated[
        str | None,
        _option("trusted-proxies", "Addresses or networks whose X-Forwarded-For counts, or *.", callback=_proxies),
    ] = None,
    keep_days: Annotated[
        int | None, _option("keep-days", "Delete games untouched for this many days.", min=1, max=36_500)
    ] = None,
    board: Annotated[list[Path] | None, _option("board", "A board file to offer to everyone. Can be repeated.")] = None,
    no_rate_limits: Annotated[bool, _option("no-rate-limits", "Lift the rates and caps, for benchmarks.")] = False,
    child: Annotated[bool, typer.Option("--child", hidden=True)] = False,
) -> None:
    """Serves minipoly games over REST and WebSockets, and as a web page."""
    if context.invoked_subcommand:
        return
    gc.disable()  # Collecting during the imports would only slow the start. `process.tune` takes over.
    from minipoly_server import boards
    from minipoly_server.listening import CannotListen
    from minipoly_server.serving import Options, serve  # The other commands need no web framework.

    _start_logging(Path(f"{database}.log") if child else None)
    try:
        offered = boards.offered(board or ())
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--board") from None
    limits = NO_RATE_LIMITS if no_rate_limits else Limits()
    options = Options(
        host=host,
        port=port,
        database=database,
        public_url=public_url,
        trusted_proxies=trusted_proxies,
        keep_days=keep_days,
        boards=offered,
        limits=replace(limits, connections=process.allow_connections()),
    )

    async def tune_and_serve() -> None:
        process.tune()
        await serve(options, _report_to_parent if child else _log_address)

    try:
        _run(tune_and_serve())
    except (CannotListen, CannotOpen) as error:
        sys.exit(str(error))


@app.command()
def backup(database: Path, copy: Path) -> None:
    """Copies a SQLite database to a new file, also while a server is using it."""
    try:
        back_up(database, copy)
    except CannotOpen as error:
        sys.exit(str(error))
    print(f"Saved {copy}.")


@app.command()
def copy(
    file: Annotated[str, typer.Argument(help="The SQLite file. It is only read.")],
    url: Annotated[str, typer.Argument(help="The postgresql:// URL.", envvar="MINIPOLY_DATABASE")],
) -> None:
    """Copies the games and clubs in a SQLite file into PostgreSQL. It is safe to repeat."""
    try:
        codes, clubs = asyncio.run(copy_database(file, url))
    except CannotOpen as error:
        sys.exit(str(error))
    print(f"Games copied: {len(codes[Outcome.COPIED])}. Already there: {len(codes[Outcome.ALREADY_THERE])}.")
    problems = {Outcome.DIFFERENT: "PostgreSQL has a different game by that code", Outcome.DAMAGED: "it is damaged"}
    left = [f"{code} was not copied: {why}." for outcome, why in problems.items() for code in codes[outcome]]
    if any(clubs.values()):
        print(f"Clubs copied: {len(clubs[Outcome.COPIED])}. Already there: {len(clubs[Outcome.ALREADY_THERE])}.")
    left += [f"The club {club} was not copied: it has changed in PostgreSQL too." for club in clubs[Outcome.DIFFERENT]]
    left += [f"The club {club} was not copied: it is damaged." for club in clubs[Outcome.DAMAGED]]
    if left:
        sys.exit("\n".join(left))


def main() -> None:
    app(prog_name="minipoly-server")


def _run(work: Coroutine[Any, Any, None]) -> None:
    """Runs on uvloop where it exists, until the end or Ctrl-C."""
    try:
        from uvloop import run
    except ImportError:
        run = asyncio.run  # type: ignore[assignment]
    with suppress(KeyboardInterrupt):
        run(work)


def _log_address(running: "Running") -> None:
    log.info("serving on port %d, at %s", running.port, " and ".join(running.urls))


def _report_to_parent(running: "Running") -> None:
    """For `--child`: prints the address as JSON for the client that started us, and stops when it closes our stdin.

    Each line on stdin is the address of that client's tunnel, or is empty while it has none.
    """

    def follow_parent() -> None:
        # Unbuffered, because a thread that waits in the buffer holds a lock that Python needs at exit.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as lines:
            for line in lines:
                running.set_public_url(line.decode().strip() or None)
        running.stop()

    with suppress(BrokenPipeError):
        news = {"port": running.port, "urls": running.urls, "owner_key": running.owner_key}
        os.write(sys.stdout.fileno(), json.dumps(news).encode() + b"\n")
    threading.Thread(target=follow_parent, daemon=True).start()


def _start_logging(file: Path | None) -> None:
    handler: logging.Handler = logging.StreamHandler()
    if file:
        handler = RotatingFileHandler(file, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
        logging.raiseExceptions = False  # A full disk must not write tracebacks over the player's screen.
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s", handlers=[handler])
    logging.getLogger("uvicorn.error").addFilter(_is_worth_logging)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Drops uvicorn's lines about malformed requests, which could fill the disk, and those cancelled by shutdown."""
    if record.levelno < logging.ERROR:
        return False
    return not (record.exc_info and record.exc_info[0] in (asyncio.CancelledError, UnicodeDecodeError))
