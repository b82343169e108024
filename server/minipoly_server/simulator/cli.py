"""The `minipoly-sim` command."""

import io
import json
import math
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic_core import from_json
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from minipoly_server import boards
from minipoly_server.rules.registry import RULESETS, check_seat_count, find_rules, set_up
from minipoly_server.simulator.cores import simulate
from minipoly_server.simulator.games import Plan
from minipoly_server.simulator.records import record
from minipoly_server.simulator.report import Report, report
from minipoly_server.simulator.seats import SimulationError
from minipoly_server.simulator.text import as_text, tournament_as_text
from minipoly_server.simulator.tournament import Tournament, tournament
from minipoly_shared.errors import Refusal
from minipoly_shared.text import printable

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.command(no_args_is_help=True)
def run(
    ruleset: Annotated[str, typer.Option(help=f"One of {', '.join(RULESETS)}.")],
    preset: Annotated[str | None, typer.Option(help="One of the ruleset's presets.")] = None,
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=JSON", help="Change a setting. May be repeated.")
    ] = None,
    board: Annotated[Path | None, typer.Option(metavar="FILE", help="A board, as `minipoly board` prints.")] = None,
    seats: Annotated[
        str, typer.Option(help="Who plays, with commas between: computer, expert, or a bot as module:function.")
    ] = "computer,computer",
    games: Annotated[int, typer.Option(min=1, max=100_000_000, help="How many games to play.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same report.")] = 0,
    cores: Annotated[int | None, typer.Option(min=1, help="Use this many cores, not all.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    keep_going: Annotated[
        bool,
        typer.Option("--keep-going", help="Count a bot's refused choice and take the default, instead of stopping."),
    ] = False,
    size: Annotated[
        int | None,
        typer.Option("--tournament", metavar="PLAYERS", help="Play every table of this many that --seats can make."),
    ] = None,
    path: Annotated[
        Path | None, typer.Option("--record", metavar="FILE", help="Play one game, and save it for `minipoly replay`.")
    ] = None,
    number: Annotated[
        int | None, typer.Option("--game", min=1, help="Which game of the run to record: the first, unless given.")
    ] = None,
) -> None:
    """Plays games without a server, rotating the seats, and reports who won, how, and how long it took."""
    try:
        rules, entries = find_rules(ruleset), [entry.strip() for entry in seats.split(",")]
        _check_options(len(entries), size, path, number)
        check_seat_count(rules, len(entries) if size is None else size)
        setup = set_up(rules, preset, dict(map(_setting, assignments or ())), _read_board(board) if board else None)
        plan = Plan(rules, setup, entries, seed, keep_going)
        plan.load_bots()  # A wrong name is reported before any game is played.
        figures = report(plan, record(plan, (number or 1) - 1, path)) if path else _play(plan, games, cores, size)
    except (Refusal, SimulationError) as error:
        print(printable(str(error)), file=sys.stderr)
        raise typer.Exit(1) from None
    if as_json:
        print(json.dumps(asdict(figures)))
    else:
        print(as_text(figures) if isinstance(figures, Report) else tournament_as_text(figures))


def _check_options(entries: int, size: int | None, path: Path | None, number: int | None) -> None:
    if size is not None and size > entries:
        raise SimulationError(f"--tournament: tables of {size} need that many in --seats, which has {entries}")
    if size is not None and path:
        raise SimulationError("--record: name the one table in --seats, and leave out --tournament")
    if number and not path:
        raise SimulationError("--game: add --record FILE, to say where to save it")


def _setting(assignment: str) -> tuple[str, Any]:
    name, equals, value = printable(assignment).partition("=")
    if not name or not equals:
        raise SimulationError(f"--set: must be NAME=JSON, as in salary=100, not {assignment!r}")
    try:
        return name.strip(), from_json(value)
    except ValueError:
        raise SimulationError(f"--set {name}: {value!r} is not JSON, such as 100, true, null or [50,100]") from None


def _read_board(path: Path) -> str:
    try:
        return boards.read_file(path)
    except ValueError as error:
        raise SimulationError(f"--board: {error}") from None


def _play(plan: Plan, games: int, cores: int | None, size: int | None) -> Report | Tournament:
    total = games * math.comb(len(plan.entries), size) if size else games
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        advance = partial(progress.advance, progress.add_task("Playing", total=total))
        play = partial(simulate, games=games, cores=cores, progress=advance)
        return tournament(plan, size, play) if size else report(plan, play(plan))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A board's names may be in a script that the console lacks.
    app()
