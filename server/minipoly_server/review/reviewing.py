"""Reads a game's updates once, from first to last, and puts its review together."""

import logging
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace

from minipoly_server.review.figures import Figures
from minipoly_server.review.story import Story
from minipoly_server.review.trades import Wording
from minipoly_server.rules.registry import Rules
from minipoly_server.rules.setup import Settings, Setup
from minipoly_shared.i18n import Text, msg
from minipoly_shared.messages import Update
from minipoly_shared.review import Review
from minipoly_shared.state import State

CLOSELY_READ = 2000  # Updates at each end of a game. Between them there is only a chance for each round.
MOST_CPU_SECONDS = 60  # Then the rest is read for the figures alone.

_TOO_LONG = msg("This game is too long for its chances to be worked out, so here are the figures alone.")
_FAILED = msg("The chances cannot be worked out for this game, so here are the figures alone.")

log = logging.getLogger(__name__)


def review(rules: Rules, setup: Setup[Settings], updates: Iterable[Update], last_seq: int) -> Review:
    figures, story = Figures(rules.seated(setup, {})), Story(rules, setup)
    deadline = time.process_time() + MOST_CPU_SECONDS
    played = _counted(figures, updates)
    notice = _FAILED
    try:
        for update, before in played:
            if time.process_time() > deadline:
                notice = _TOO_LONG
                break
            story.read(update, before, closely=not CLOSELY_READ < update.seq <= last_seq - CLOSELY_READ)
        else:
            if story.chances:
                return story.added_to(figures.review())
    except Exception:
        log.exception("no chances can be worked out")
    return _without_chances(figures, played, notice)


def figures_alone(wording: Wording, updates: Iterable[Update], notice: Text) -> Review:
    figures = Figures(wording)
    return _without_chances(figures, _counted(figures, updates), notice)


def _counted(figures: Figures, updates: Iterable[Update]) -> Iterator[tuple[Update, State | None]]:
    """Each update from the start to the result, with the state before it, once the figures have it."""
    before = None
    for update in updates:
        if update.state.round and not (before and before.result):
            figures.read(update, before)
            yield update, before
            before = update.state


def _without_chances(figures: Figures, unread: Iterator[object], notice: Text) -> Review:
    for _ in unread:
        pass
    return replace(figures.review(), notice=notice.english, notice_i18n=notice.i18n)
