"""Bots for the simulator's tests, well behaved or not."""

import os
import random
import sys
import threading
from pathlib import Path

from minipoly_shared.bots import LiveBot
from minipoly_shared.menu import Choice

seen = []


def eager(state, menu):
    """Plays the small games exactly as the `computer` does."""
    return Choice(next((option.id for option in menu.options if option.id in ("buy", "renovate")), menu.default))


def at_random(state, menu):
    return random.choice(menu.options).id


def recording(state, menu):
    seen.append((state, menu))
    return menu.default


def passive(view, menu):
    return menu.default


def hoarder(view, menu):
    """Buys, and accepts any offer, but never builds."""
    return next((option.id for option in menu.options if option.id in ("buy", "bid", "accept")), menu.default)


def _any_control(view):
    return random.choice(view.controls).id if view.controls and random.random() < 0.2 else None


def _build(view):
    seen.append((view, None))
    return next((control.id for control in view.controls if control.id.startswith("build:")), None)


restless = LiveBot(at_random, _any_control)
builder = LiveBot(hoarder, _build)


def chatty(state, menu):
    print("thinking")
    return menu.default


def meddling(state, menu):
    choice = eager(state, menu)
    state.player(menu.seat).cash = 10**6
    menu.options.clear()
    return choice


def scribbling(state, menu):
    """Writes on every option and deed, and fails if it is ever shown its own writing."""
    for deed in state.deeds:
        deed.rent = len(deed.rent)
    for option in menu.options:
        option.id = len(option.id)
    return "buy" if menu.prompt.endswith("for sale") and state.player(menu.seat).cash >= 400 else menu.default


def raising(state, menu):
    return 1 / 0


def exiting(state, menu):
    sys.exit(0)


def dying(state, menu):
    os._exit(0)


def off_the_menu(state, menu):
    return "fly"


def with_wrong_args(state, menu):
    return Choice(menu.default, {"speed": 3})


def silent(state, menu):
    pass


def dithering(state, menu):
    """Opens the terms of a trade and closes them again, for ever."""
    return "trade" if menu.option("trade") else menu.default


async def asynchronous(state, menu):
    return menu.default


def stuck(state, menu):
    Path(os.environ["STUCK_FOLDER"], str(os.getpid())).touch()
    threading.Event().wait()
