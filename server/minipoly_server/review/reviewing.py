"""Reads a game's updates once, from first to last, and puts its review together."""

import logging
import time
from collections.abc import Iterable
from dataclasses import replace

from minipoly_server.review.figures import Figures
from minipoly_server.review.story import Story
from minipoly_server.rules.registry import Rules
from minipoly_server.rules.setup import Settings, Setup
from minipoly_shared.i18n import Text, msg
from minipoly_shared.messages import Update
from minipoly_shared.review import Review
from minipoly_shared.state import State

CLOSELY_READ = 3000  # Updates at each end of a game. Between them there is only a chance for each round.
MOST_CPU_SECONDS = 60  # Then the rest is read for the figures alone.

_TOO_LONG = msg("This game is too long for its chances to be worked out, so here are the figures alone.")
_FAILED = msg("The chances cannot be worked out for this game, so here are the figures alone.")

log = logging.getLogger(__name__)


def review(rules: Rules, setup: Setup[Settings], updates: Iterable[Update], last_seq: int) -> Review:
    figures, story = Figures(rules.seated(setup, {})), Story(rules, setup)
    deadline = time.process_time() + MOST_CPU_SECONDS
    before: State | None = None
    notice: Text | None = None
    for update in updates:
        if update.state.round and not (before and before.result):
            figures.read(update, before)
            if not notice:
                notice = _read(story, update, before, last_seq) if time.process_time() < deadline else _TOO_LONG
            before = update.state
    found = figures.review()
    if story.chances and not notice:
        return story.added_to(found)
    notice = notice or _FAILED
    return replace(found, notice=notice.english, notice_i18n=notice.i18n)


def _read(story: Story, update: Update, before: State | None, last_seq: int) -> Text | None:
    """Returns a notice if the story cannot go on."""
    try:
        story.read(update, before, closely=not CLOSELY_READ < update.seq <= last_seq - CLOSELY_READ)
    except Exception:
        log.exception("no chances can be worked out at update %d", update.seq)
        return _FAILED
    return None
