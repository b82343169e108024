"""What follows from an update without anyone asking for it."""

from collections.abc import Callable
from typing import TypeAlias

from minipoly_server.matches import chat, club
from minipoly_server.matches.controls import finish, pause, time_limit
from minipoly_server.matches.match import Match
from minipoly_shared.events import Event

Move: TypeAlias = Callable[[Match], list[Event]]
"""Changes a match and returns the events, or returns none if there is nothing to do, or raises a Refusal."""


def play(match: Match, move: Move, now: float) -> list[Event]:
    """Makes a move, and whatever follows from it. Every update goes through here."""
    match.game.least_id = int(1000 * now)  # So that no id is used again after a backup is restored.
    time_limit.note_expiry(match, now)
    if not (events := move(match)):
        return []
    chat.remember(match, events)
    events = [*events, *finish.count_votes(match), *time_limit.warn(match), *pause.end_if_pointless(match, now)]
    club.follow(match, events, now)
    return events
