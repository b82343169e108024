"""The `minipoly` command: reads its arguments, and picks plain or full-screen mode."""

import gc
import io
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from minipoly_client.core.own_servers import OwnServers
from minipoly_client.errors import ClientError
from minipoly_client.language import use_language, use_system_language
from minipoly_client.launch import Launch
from minipoly_client.net.links import parse_server
from minipoly_client.saved.files import read_file
from minipoly_client.text import tr


def _language(name: str | None) -> None:
    """Runs before the screens are imported, since they look up some of their words as they load."""
    try:
        if name:
            use_language(name)
    except LookupError as error:
        raise typer.BadParameter(str(error)) from None


Language = Annotated[
    str | None,
    typer.Option(metavar="CODE", callback=_language, help="The language to play in, such as de, en, es or ru."),
]
Server = Annotated[
    str | None, typer.Option(metavar="URL", help="Make games and look up codes on this server.", show_default=False)
]
Plain = Annotated[bool, typer.Option("--plain", help="Print plain lines instead of using the whole screen.")]
NoBell = Annotated[bool, typer.Option("--no-bell", help="Don't ring for your turn, a live auction or an offer.")]
BoardFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Play on your own board, or on one that the server offers.")
]
Host = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Where to listen.  [default: 0.0.0.0]")]
Port = Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help="The port.  [default: 8000]")]
Internet = Annotated[bool, typer.Option("--internet", help="Get a link that works from anywhere.")]
PublicUrl = Annotated[str | None, typer.Option(metavar="URL", help="The address to put in invitations.")]
Game = Annotated[str, typer.Argument(metavar="LINK-or-CODE", show_default=False)]
GameOrFile = Annotated[str, typer.Argument(metavar="LINK-or-CODE-or-FILE", show_default=False)]

_ALWAYS_PLAIN = ("save", "verify", "board")

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def menu(
    context: typer.Context,
    server: Server = None,
    plain: Plain = False,
    language: Language = None,
    no_bell: NoBell = False,
    board: BoardFile = None,
) -> None:
    """Property-trading board games, against the computer or with friends. With no command, opens the main menu."""
    if context.invoked_subcommand is None:
        _run(context, Launch())


@app.command()
def host(
    context: typer.Context,
    host: Host = None,
    port: Port = None,
    internet: Internet = False,
    public_url: PublicUrl = None,
    board: BoardFile = None,
    server: Server = None,
    plain: Plain = False,
    language: Language = None,
    no_bell: NoBell = False,
) -> None:
    """Serve a game to your network, invite friends, and play."""
    _run(context, Launch("host", hosting=_hosting(context), internet=internet))


@app.command()
def club(
    context: typer.Context,
    link: Annotated[str | None, typer.Argument(metavar="[LINK]", show_default=False)] = None,
    name: Annotated[str | None, typer.Option(help="Join the club under this name, unless you are a member.")] = None,
    key: Annotated[str | None, typer.Option(help="Your key, as another device shows it.")] = None,
    host: Host = None,
    port: Port = None,
    internet: Internet = False,
    public_url: PublicUrl = None,
    board: BoardFile = None,
    server: Server = None,
    plain: Plain = False,
    language: Language = None,
    no_bell: NoBell = False,
) -> None:
    """Open a club by its link. With no link, pick one of yours or start one, on this computer or on --server."""
    _run(context, Launch("club", link, name=name, key=key, hosting=_hosting(context), internet=internet))


@app.command()
def join(
    context: typer.Context,
    game: Game,
    name: Annotated[str | None, typer.Option(help="Your name. A seat saved under it is resumed.")] = None,
    key: Annotated[str | None, typer.Option(help="A seat key, to take over a seat from another device.")] = None,
    server: Server = None,
    plain: Plain = False,
    language: Language = None,
    no_bell: NoBell = False,
) -> None:
    """Take a seat in a game."""
    _run(context, Launch("join", game, name=name, key=key))


@app.command()
def watch(
    context: typer.Context, game: Game, server: Server = None, plain: Plain = False, language: Language = None
) -> None:
    """Follow a game as a spectator."""
    _run(context, Launch("watch", game))


@app.command()
def resume(
    context: typer.Context,
    server: Server = None,
    plain: Plain = False,
    language: Language = None,
    no_bell: NoBell = False,
) -> None:
    """Go back to one of your saved seats."""
    _run(context, Launch("resume"))


@app.command()
def save(
    context: typer.Context,
    game: Game,
    file: str,
    server: Server = None,
    plain: Plain = False,
    language: Language = None,
) -> None:
    """Write a game's record to a file."""
    _run(context, Launch("save", game, file=file))


@app.command()
def replay(
    context: typer.Context, game: GameOrFile, server: Server = None, plain: Plain = False, language: Language = None
) -> None:
    """Step through a game."""
    _run(context, Launch("replay", game))


@app.command()
def review(
    context: typer.Context, game: GameOrFile, server: Server = None, plain: Plain = False, language: Language = None
) -> None:
    """See how a finished game was won."""
    _run(context, Launch("review", game))


@app.command()
def verify(
    context: typer.Context, game: GameOrFile, server: Server = None, plain: Plain = False, language: Language = None
) -> None:
    """Check a finished game's dice. Exits 0 only if they check out."""
    _run(context, Launch("verify", game))


@app.command()
def board(context: typer.Context, server: Server = None, plain: Plain = False, language: Language = None) -> None:
    """Print the big board as a TOML file, to edit and play with --board."""
    _run(context, Launch("board"))


def _hosting(context: typer.Context) -> dict[str, Any]:
    """The parts of a Hosting that were given as flags."""
    flags, url = context.params, context.params["public_url"]
    if flags["internet"] and (url or flags["server"] or context.find_root().params["server"]):
        raise typer.BadParameter(
            "it gives the game its own address, so leave out --public-url and --server.", param_hint="--internet"
        )
    parts = {"host": flags["host"] or None, "port": flags["port"], "public_url": url and parse_server(url)}
    return {part: value for part, value in parts.items() if value is not None}


def _run(context: typer.Context, launch: Launch) -> None:
    """Adds the flags that may be given before a subcommand as well as after it."""
    flags = {**context.find_root().params, **{name: value for name, value in context.params.items() if value}}
    server, board_file = flags["server"], flags["board"] and Path(flags["board"])
    launch = replace(launch, server=server and parse_server(server), bell=not flags["no_bell"])
    if board_file and (board_file.exists() or board_file.suffix or not server):  # Or else it is the server's.
        read_file(board_file)  # A file that cannot be read is reported before anything is asked.
    launch = replace(launch, board=str(board_file or ""))
    gc.set_threshold(20_000)  # Starting up makes many objects and little garbage.
    own = OwnServers()
    if launch.command == "menu" and not launch.server and (os.cpu_count() or 1) > 1:
        own.start_early()  # On another core, while this process loads and draws the menu.
    if flags["plain"] or launch.command in _ALWAYS_PLAIN or not _has_screen():
        from minipoly_client.plain.main import run  # Each mode is imported only when it is wanted, for a quick start.
    else:
        from minipoly_client.fullscreen.app import run
    raise typer.Exit(run(launch, own))


def _has_screen() -> bool:
    terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return terminal and sys.stdout.encoding.lower().startswith("utf")


def main() -> None:
    if not sys.stdout:
        sys.exit(tr("There is nowhere to show anything: the output is closed."))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A console that is not UTF-8 shows ? for what it lacks.
    use_system_language()
    try:
        app(prog_name="minipoly")
    except ClientError as error:
        sys.exit(str(error))
