"""Who plays a simulated seat: one of the server's opponents, or an author's bot named as `module:function`."""

import importlib
import inspect
import sys
import traceback
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from pydantic import TypeAdapter
from pydantic_core import from_json

from minipoly_server.rules import frozen
from minipoly_server.rules.controls import Move
from minipoly_server.rules.registry import AnyGame, Rules
from minipoly_server.rules.setup import Setup
from minipoly_server.rules.view import view_of
from minipoly_shared.board import Board
from minipoly_shared.bots import Bot, LiveBot, Settings, View
from minipoly_shared.controls import Control
from minipoly_shared.events import Event
from minipoly_shared.menu import Choice
from minipoly_shared.state import State
from minipoly_shared.wire import fields_of

OPPONENTS = ("computer", "expert")

_BOARD, _CONTROLS = TypeAdapter(Board), TypeAdapter(list[Control])


class SimulationError(Exception):
    """The games cannot be played. The message is for the user."""


def load_bot(name: str) -> Bot:
    """Imports `module:function`, looking in the current folder first."""
    module_name, _, function_name = name.rpartition(":")
    if not module_name or not function_name:
        raise SimulationError(f"seats: each must be {', '.join(OPPONENTS)} or module:function, not {name!r}")
    if (module_name.endswith(".py") and Path(module_name).is_file()) or "/" in module_name or "\\" in module_name:
        raise SimulationError(f"seats: {name} names a file. Name its module, as in bots.careful:choose")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise SimulationError(f"seats: cannot import {module_name}: {_described(error)}") from error
    bot: Bot | None = getattr(module, function_name, None)
    if bot is None or not callable(bot):
        raise SimulationError(f"seats: the module {module_name} has no function {function_name}")
    if inspect.iscoroutinefunction(bot):
        raise SimulationError(f"seats: {name} must be a plain function, not async")
    return bot


class BotSeat:
    """A bot in one game. It is given copies, so nothing that it does to them changes the game."""

    def __init__(self, bot: Bot, seat: int, game: AnyGame, kinds: Sequence[str]) -> None:
        self.uses_controls = isinstance(bot, LiveBot)
        self.unseen: list[Event] = []
        self._bot, self._seat, self._game, self._kinds = bot, seat, game, kinds
        self._board = _BOARD.validate_json(_drawn(type(game), game.setup))
        self._settings = cast(Settings, game.settings.model_dump(mode="json"))

    def choose(self, menu_id: str) -> Choice:
        view = self._view(menu_id)
        return _as_choice(_called(self._bot, view, view.menu))

    def react(self, menu_id: str) -> Choice | None:
        if not isinstance(self._bot, LiveBot) or self._game.table.players[self._seat].out:
            return None
        answer = _called(self._bot.react, self._view(menu_id))
        return None if answer is None else _as_choice(answer)

    def _view(self, menu_id: str) -> View:
        """There is no clock, so a control that waits for a countdown never comes."""
        game, events, self.unseen = self._game, self.unseen, []
        entries = game.controls(game.table.players[self._seat]) if self.uses_controls else ()
        controls = [each.control for each in entries if isinstance(each, Move) and not each.after_countdown]
        return View(
            **fields_of(seen_state(game, self._kinds, menu_id)),
            seat=self._seat,
            ruleset=game.id,
            settings=self._settings,
            board=self._board,
            events=from_json(frozen.to_json(events)),
            controls=_CONTROLS.validate_json(frozen.to_json(controls)),
        )


def seen_state(game: AnyGame, kinds: Sequence[str], menu_id: str) -> State:
    state = frozen.mutable_copy(view_of(game, kinds))
    if state.menu:
        state.menu.id = menu_id
    return state


@lru_cache(maxsize=1)
def _drawn(rules: Rules, setup: Setup[Any]) -> bytes:
    return _BOARD.dump_json(rules.board(setup))


def _called(function: Callable[..., object], *args: object) -> object:
    try:
        return function(*args)
    except (Exception, SystemExit) as error:
        raise SimulationError(f"it raised {_described(error)}") from error


def _as_choice(answer: object) -> Choice:
    choice = Choice(answer) if isinstance(answer, str) else answer
    if not isinstance(choice, Choice) or not isinstance(choice.args, dict | None):
        raise SimulationError(f"it returned {answer!r:.200}, not an option's id or a Choice with a dict of args")
    return choice


def _described(error: BaseException) -> str:
    """The error and the line that raised it, leaving out frames of this module and of importlib."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = (__file__, importlib.__file__)
    theirs = [frame for frame in frames if frame.filename not in ours and not frame.filename.startswith("<frozen")]
    place = f" ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {error}".removesuffix(": ") + place
