"""Lets one function play a seat on a server."""

import asyncio
import logging
from contextlib import closing, suppress
from dataclasses import replace
from typing import cast

from minipoly_client.core.live import Changed, LiveGame, News
from minipoly_client.core.session import Session
from minipoly_client.core.table import drawable
from minipoly_client.launch import Launch
from minipoly_client.net.connection import WORTH_RETRYING, Offline
from minipoly_shared.bots import Bot, LiveBot, Settings, View
from minipoly_shared.controls import Controls
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event
from minipoly_shared.menu import Choice
from minipoly_shared.state import State
from minipoly_shared.wire import fields_of

QUIET_SECONDS = 0.02  # An update's controls come in the frame after it, so a LiveBot reads on until there is a lull.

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
    # A seat that does not ask for controls gets its offers and bids as menus.
    session = Session(Launch(), controls=isinstance(bot, LiveBot))
    with closing(session.own):
        found = await session.find(link)
        saved = found.saved_as(name)
        returning = saved if saved and not session.has_moved(saved, found) else None
        async with await (session.resume(returning, found) if returning else session.join(found, name)) as game:
            return await _Seat(bot, game).play()


class _Seat:
    def __init__(self, bot: Bot, game: LiveGame) -> None:
        self._bot, self._game = bot, game
        self._unseen: list[Event] = []
        self._has_changed = False  # Since the bot last reacted.
        self._was_away = False

    async def play(self) -> State:
        game = self._game
        while not self._is_over():
            await self._hear()
            with suppress(TimeoutError):
                while game.has_controls and not self._is_over():
                    async with asyncio.timeout(QUIET_SECONDS):
                        await self._hear()
            is_away = bool(game.table.on_autopilot) and not game.table.outage
            if is_away and not self._was_away:
                game.take_back()
            self._was_away = is_away
            if not (game.pending or await self._react()):
                await self._choose()
        return game.table.state

    def _is_over(self) -> bool:
        return self._game.table.state.status == "finished"

    async def _hear(self) -> None:
        """A refused control is no error, since the cash or the deed that it needed may have gone meanwhile."""
        was_using_a_control = bool(self._game.pending)
        news: News = await self._game.next()
        self._has_changed |= isinstance(news, Changed | Controls)
        if isinstance(news, Changed):
            self._unseen += news.events
        elif isinstance(news, Offline):
            _LOG.warning("%s Trying again in %.1f s.", news.reason, news.retry_in)
        elif isinstance(news, Refusal) and news.code not in _HARMLESS:
            if not was_using_a_control or self._game.pending:
                raise news
            _LOG.warning("A control was refused: %s", news.message)

    async def _react(self) -> bool:
        """Returns whether the bot has used a control."""
        bot, game, table = self._bot, self._game, self._game.table
        is_playing = table.state.status == "playing" and not table.mine[0].out and not self._was_away
        if not (isinstance(bot, LiveBot) and game.has_controls and is_playing and self._has_changed):
            return False
        self._has_changed = False
        if (answer := await asyncio.to_thread(bot.react, self._view())) is None:
            return False
        choice = _as_choice(answer)
        if control := next((each for each in table.controls if each.id == choice.option), None):
            game.use(control, choice.args)
        else:
            _LOG.warning("A control was refused: %r is not on offer.", choice.option)
        return control is not None

    async def _choose(self) -> None:
        if menu := self._game.my_menu:
            shown = replace(menu, options=drawable(menu.options))
            choice = _as_choice(await asyncio.to_thread(self._bot, self._view(), shown))
            self._game.choose(menu, choice.option, choice.args)

    def _view(self) -> View:
        table, events, self._unseen = self._game.table, self._unseen, []
        return View(
            **fields_of(table.state),
            seat=table.seats[0],
            ruleset=table.game.ruleset,
            settings=cast(Settings, table.game.settings),
            board=table.board,
            events=events,
            controls=[each.control for each in table.controls if self._game.has_controls],
        )


def _as_choice(answer: object) -> Choice:
    if isinstance(answer, str | Choice):
        return Choice(answer) if isinstance(answer, str) else answer
    raise TypeError(f"A bot must return an option's id or a Choice, not {answer!r}.")
