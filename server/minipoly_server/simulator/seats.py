"""Who plays a simulated seat: one of the server's opponents, or an author's bot named as `module:function`."""

import importlib
import inspect
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from minipoly_shared.menu import Choice, Menu
from minipoly_shared.state import State

OPPONENTS = ("computer", "expert")

Bot: TypeAlias = Callable[[State, Menu], str | Choice]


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


def ask_bot(bot: Bot, state: State, menu: Menu) -> Choice:
    """The bot's choice, or a SimulationError that says what it did instead."""
    try:
        answer: object = bot(state, menu)
    except (Exception, SystemExit) as error:
        raise SimulationError(f"it raised {_described(error)}") from error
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
