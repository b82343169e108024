"""Lets one function play a seat on a server."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import TypeAlias

from minipoly_client.connection import WORTH_RETRYING, Offline
from minipoly_client.launch import Launch
from minipoly_client.session import Session
from minipoly_client.view import View, known_options
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.menu import Args, Choice, Menu
from minipoly_shared.messages import Error
from minipoly_shared.state import State

Bot: TypeAlias = Callable[[State, Menu], str | Choice]
"""Given the state and its own menu, returns an option's id, or a Choice if it has values for the option's fields."""

_HARMLESS = (ErrorCode.STALE_MENU, ErrorCode.NOT_NOW, *WORTH_RETRYING)  # The game moved on, or will.
_LOG = logging.getLogger("minipoly_client")


def play(bot: Bot, link: str, name: str) -> State:
    """Joins the game at `link`, or returns to the seat saved under `name`, and plays to the end. Returns the end.

    It rides out dropped lines and restarts of the server. It raises Trouble if the game cannot be reached in the
    first place, and a Refusal if the server refuses the join or one of the bot's choices.
    """
    return asyncio.run(play_async(bot, link, name))


async def play_async(bot: Bot, link: str, name: str) -> State:
    """`play`, for a program that has an event loop. The bot is called in a thread, so it may take its time."""
    with closing(Session(Launch())) as session:
        found = await session.find(link)
        saved = found.saved_as(name)
        returning = saved if saved and not session.has_moved(saved, found) else None
        async with await (session.resume(returning, found) if returning else session.join(found, name)) as view:
            while view.state.status != "finished":
                await _take_news(view)
                if menu := view.my_menu:
                    answer = await asyncio.to_thread(bot, view.state, replace(menu, options=known_options(menu)))
                    view.choose(menu, *_option_and_args(answer))
            return view.state


async def _take_news(view: View) -> None:
    was_away = bool(view.on_autopilot) and view.online
    match news := await view.next():
        case Offline():
            _LOG.warning("%s Trying again in %.1f s.", news.reason, news.retry_in)
        case Error() if news.code not in _HARMLESS:
            raise Refusal(news.code, news.message)
    if view.online and not was_away:
        view.take_back()


def _option_and_args(answer: object) -> tuple[str, Args | None]:
    if isinstance(answer, Choice):
        return answer.option, answer.args
    if isinstance(answer, str):
        return answer, None
    raise TypeError(f"A bot must return an option's id or a Choice, not {answer!r}.")
