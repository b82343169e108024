"""What each subcommand does in plain mode, and the exit code."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from minipoly_client.core import proof
from minipoly_client.core.frontend import Back
from minipoly_client.core.joining import Joining
from minipoly_client.core.own_servers import OwnServers
from minipoly_client.core.session import Session
from minipoly_client.errors import ClientError
from minipoly_client.launch import MAIN_MENU, QUICK_STARTS, Launch
from minipoly_client.net.api import USER_ERRORS, Api, explain
from minipoly_client.plain.console import Console
from minipoly_client.plain.frontend import Plain
from minipoly_client.plain.streams import EndOfInput, OutputLost, put
from minipoly_client.saved import records, seats
from minipoly_client.text import say, tr, tr_plural

FAILED, INTERRUPTED = 1, 130
_READ_A_RECORD = ("save", "verify", "replay", "review")


def run(launch: Launch, own: OwnServers) -> int:
    """Returns the exit code."""
    try:
        return 0 if asyncio.run(_succeeds(launch, own)) else FAILED
    except (asyncio.CancelledError, KeyboardInterrupt):
        return INTERRUPTED
    except USER_ERRORS as error:
        print(explain(error), file=sys.stderr)
    except OutputLost as lost:
        if sentence := str(lost):
            print(sentence, file=sys.stderr)
    return FAILED


async def _succeeds(launch: Launch, own: OwnServers) -> bool:
    """A command that names a game has failed if the user gives up before reaching it."""
    console = Console(bell=launch.bell)
    session = Session(launch, own)
    with closing(console.keyboard), closing(session.own):
        # Reading a file never awaits, so it would not notice being cancelled.
        on_signal = signal.default_int_handler if launch.command in _READ_A_RECORD else _canceller(console)
        signal.signal(signal.SIGINT, on_signal)
        signal.signal(signal.SIGTERM, on_signal)
        ui = Plain(console)
        with suppress(EndOfInput, Back):
            match launch.command:
                case "menu":
                    await _main_menu(ui, session)
                case "board":
                    await _print_board(session)
                case "save":
                    _save(console, await Joining(ui, session, launch.target).record(), launch.file)
                case "verify":
                    verdict = proof.verify(await Joining(ui, session, launch.target).record(), seats.load().games)
                    console.explain(verdict.text)
                    return bool(verdict.ok)
                case _:
                    await ui.run(session, launch.command, launch.target)
            return True
        return launch.target is None or ui.reached_a_game


def _canceller(console: Console) -> Callable[[int, object], None]:
    """Unlike asyncio's own signal handler, this one works a second time: a host who leaves may go on serving."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task

    def cancel(number: int, _: object) -> None:
        if number == signal.SIGINT:
            console.keyboard.note_ctrl_c()
        console.interrupted = number == signal.SIGINT
        if not loop.is_closed():
            loop.call_soon_threadsafe(task.cancel)

    return cancel


async def _main_menu(ui: Plain, session: Session) -> None:
    entries = [(say(label), command) for command, label in MAIN_MENU.items() if command not in ("replay", "club")]
    if ui.interactive:  # Last, so that the other entries keep their numbers.
        entries += [(say(label), command) for command, label in QUICK_STARTS.items()]
        entries.append((say(MAIN_MENU["club"]), "club"))
    session.warm()
    while (command := await ui.pick(tr("minipoly: main menu"), entries)) != "exit":
        try:
            with suppress(Back):
                await ui.run(session, command)
        except USER_ERRORS as error:
            await ui.inform(explain(error))
        session.own.stop_hosting()


def _save(console: Console, record: records.Record, file: str) -> None:
    records.save(record, Path(file))
    count = len(record.updates)
    console.say(
        tr_plural("Saved {count} update to {file}.", "Saved {count} updates to {file}.", count=count, file=file)
    )
    if record.game.status != "finished":
        console.say(tr("The game is not finished yet."))


async def _print_board(session: Session) -> None:
    api = Api(await session.home())
    ruleset = next((each for each in await api.rulesets() if each.takes_board), None)
    if not ruleset:
        raise ClientError(tr("This server has no game that takes a board file."))
    put((await api.board_toml(ruleset.id)).encode())  # TOML is UTF-8, whatever the console.
