"""What each of the commands does in plain mode."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from pathlib import Path

from minipoly_client import proof, records, seats, wording
from minipoly_client.api import Api
from minipoly_client.launch import Launch
from minipoly_client.plain import entering
from minipoly_client.plain.console import Back, Console
from minipoly_client.plain.keyboard import EndOfInput
from minipoly_client.plain.new_game import new_game
from minipoly_client.plain.output import OutputLost, put
from minipoly_client.plain.replay import replay
from minipoly_client.plain.visit import visit
from minipoly_client.session import Session
from minipoly_client.trouble import MISHAPS, Trouble
from minipoly_client.view import View

FAILED, INTERRUPTED = 1, 130


def run(launch: Launch) -> int:
    """Returns the exit code."""
    try:
        return asyncio.run(_run(launch))
    except (asyncio.CancelledError, KeyboardInterrupt):
        return INTERRUPTED
    except (*MISHAPS, OutputLost) as mishap:
        if sentence := str(mishap):
            print(sentence, file=sys.stderr)
    return FAILED


async def _run(launch: Launch) -> int:
    console = Console(bell=launch.bell)
    with closing(console.keyboard), closing(Session(launch)) as session:
        _cancel_on_signals(console)
        commands = Commands(console, session)
        with suppress(EndOfInput, Back):
            await getattr(commands, launch.command)()
        return 0 if commands.succeeded else FAILED


def _cancel_on_signals(console: Console) -> None:
    """Unlike asyncio's own handler, this one works a second time: a host who leaves may go on serving."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task

    def cancel(number: int, _: object) -> None:
        if number == signal.SIGINT:
            console.keyboard.note_ctrl_c()
        console.interrupted = number == signal.SIGINT
        if not loop.is_closed():
            loop.call_soon_threadsafe(task.cancel)

    signal.signal(signal.SIGINT, cancel)
    signal.signal(signal.SIGTERM, cancel)


class Commands:
    """A method for each command. One that names a game has not `succeeded` until it has got there."""

    def __init__(self, console: Console, session: Session) -> None:
        self._console = console
        self._session = session
        self._launch = session.launch
        self.succeeded = self._launch.command in ("menu", "host", "resume")

    async def menu(self) -> None:
        console, session = self._console, self._session
        doors: list[tuple[str, Callable[[], Awaitable[View]] | None]] = [
            ("New game", lambda: new_game(console, session)),
            ("Join a game", self._ask_and_join),
            ("Watch a game", self._ask_and_watch),
            ("Resume a saved game", lambda: entering.pick_saved(console, session)),
            ("Exit", None),
        ]
        session.warm()
        while door := await console.pick("minipoly: main menu", doors):
            try:
                await self._visit(await door())
            except Back:
                pass
            except MISHAPS as mishap:
                console.explain(str(mishap))
            session.stop_hosting()

    async def host(self) -> None:
        console, session = self._console, self._session
        fresh = session.server or self._launch.board is not None
        games = [] if fresh else [game for game in session.unfinished() if game.hosting]
        options = [(f"Continue {wording.saved_line(game)}", game) for game in games]
        saved = await console.pick("Host which game?", [*options, ("A new game", None)]) if games else None
        await self._visit(await (session.resume(saved) if saved else new_game(console, session, "network")))

    async def join(self) -> None:
        found = await entering.look_up(self._console, self._session.find, self._launch.target)
        if self._launch.key is not None:
            await self._visit(await self._session.join_with_key(found, self._launch.key))
        else:
            await self._visit(await entering.join(self._console, self._session, found, self._launch.name))

    async def watch(self) -> None:
        found = await entering.look_up(self._console, self._session.find, self._launch.target)
        await self._visit(self._session.watch(found))

    async def resume(self) -> None:
        await self._visit(await entering.pick_saved(self._console, self._session))

    async def save(self) -> None:
        record = await self._record()
        records.save(record, Path(self._launch.file))
        so_far = "" if record.game.status == "finished" else " so far"
        self._console.say(f"Saved {wording.counted(len(record.updates), 'update')}{so_far} to {self._launch.file}.")
        self.succeeded = True

    async def replay(self) -> None:
        record = await self._record()
        self.succeeded = True
        await replay(self._console, record)

    async def verify(self) -> None:
        verdict = proof.verify(await self._record(), seats.load().games)
        self._console.explain(verdict.text)
        self.succeeded = verdict.ok

    async def board(self) -> None:
        api = Api(await self._session.home())
        ruleset = next((each for each in await api.rulesets() if each.takes_board), None)
        if not ruleset:
            raise Trouble("This server has no game that takes a board file.")
        put((await api.board_toml(ruleset.id)).encode())  # TOML is UTF-8, whatever the console.
        self.succeeded = True

    async def _ask_and_join(self) -> View:
        found = await entering.ask_for_game(self._console, self._session)
        return await entering.join(self._console, self._session, found)

    async def _ask_and_watch(self) -> View:
        return self._session.watch(await entering.ask_for_game(self._console, self._session))

    async def _record(self) -> records.Record:
        return await entering.look_up(self._console, self._session.record, self._launch.target)

    async def _visit(self, view: View) -> None:
        self.succeeded = True
        await visit(self._console, self._session, view)
