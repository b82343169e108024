"""Lets one function play a seat on a server."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import TypeAlias

from minipoly_client.core.live import News
from minipoly_client.core.session import Session
from minipoly_client.core.table import drawable
from minipoly_client.launch import Launch
from minipoly_client.net.connection import WORTH_RETRYING, Offline
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.menu import Args, Choice, Menu
from minipoly_shared.state import State

Bot: TypeAlias = Callable[[State, Menu], str | Choice]
"""Given the state and its own menu, returns an option's id, or a Choice if it has values for the option's fields."""

_HARMLESS = (ErrorCode.STALE_MENU, ErrorCode.NOT_NOW, *WORTH_RETRYING)  # The game moved on, or will.
_LOG = logging.getLogger("minipoly_client")


def play(bot: Bot, link: str, name: str) -> State:
    """Joins the game at `link`, or returns to the seat saved under `name`, and plays to the end. Returns the end.

    It rides out dropped connections and restarts of the server. It raises a ClientError if the game cannot be reached
    in the first place, and a Refusal if the server refuses the join or one of the bot's choices.
    """
    return asyncio.run(play_async(bot, link, name))


async def play_async(bot: Bot, link: str, name: str) -> State:
    """`play`, for a program that has an event loop. The bot is called in a thread, so it may take its time."""
    # A bot has no way to use controls, so it does not ask for them.
    session = Session(Launch(), controls=False)
    with closing(session.own):
        found = await session.find(link)
        saved = found.saved_as(name)
        returning = saved if saved and not session.has_moved(saved, found) else None
        async with await (session.resume(returning, found) if returning else session.join(found, name)) as game:
            was_away = False
            while game.table.state.status != "finished":
                _report(await game.next())
                is_away = bool(game.table.on_autopilot) and not game.table.outage
                if is_away and not was_away:
                    game.take_back()
                was_away = is_away
                if menu := game.my_menu:
                    shown = replace(menu, options=drawable(menu.options))
                    answer = await asyncio.to_thread(bot, game.table.state, shown)
                    game.choose(menu, *_option_and_args(answer))
            return game.table.state


def _report(news: News) -> None:
    if isinstance(news, Offline):
        _LOG.warning("%s Trying again in %.1f s.", news.reason, news.retry_in)
    elif isinstance(news, Refusal) and news.code not in _HARMLESS:
        raise news


def _option_and_args(answer: object) -> tuple[str, Args | None]:
    if isinstance(answer, Choice):
        return answer.option, answer.args
    if isinstance(answer, str):
        return answer, None
    raise TypeError(f"A bot must return an option's id or a Choice, not {answer!r}.")
