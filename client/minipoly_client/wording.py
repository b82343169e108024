"""The words that plain and full-screen mode share."""

import math
import time

from minipoly_client.connection import Offline
from minipoly_client.links import is_loopback, is_private
from minipoly_client.seats import LOCAL, SavedGame
from minipoly_client.view import View
from minipoly_shared.events import Event
from minipoly_shared.games import Game
from minipoly_shared.state import State
from minipoly_shared.text import in_prose


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    whole = math.ceil(seconds)
    if whole < 120:
        return f"{whole} s"
    return f"{whole // 60} min" if whole < 7200 else f"{whole // 3600} h"


def name_of(state: State, seat: int | None) -> str:
    return next((player.name for player in state.players if player.seat == seat), "Someone")


def event_line(event: Event, state: State) -> str | None:
    """An event as a line of the log, or None for one that has nothing to say."""
    if event["kind"] == "chat":
        return f"<{name_of(state, event.get('seat'))}> {event.get('text', '')}"
    return event.get("text") or None


def invitation_advice(links: list[str], *, hosting: bool) -> list[str]:
    """What to say under an invitation. `links` has the likeliest first."""
    advice = ["A friend needs only a browser. In a terminal, it is: minipoly join LINK"]
    if len(links) > 1:
        advice.append(f"If that address does not work, try {' or '.join(links[1:])}")
    if is_loopback(links[0]):
        advice.append("This link works only on this computer. To play with others, see docs/host/hosting.md.")
        return advice
    if hosting:
        advice.append("If nobody gets through, let Python accept connections in this computer's firewall.")
    if is_private(links[0]):
        advice.append("This link works only on your own network. For a friend elsewhere, see docs/host/hosting.md.")
    return advice


def offline_notice(offline: Offline, view: View) -> str:
    return f"{offline.reason} {'Your seat is saved. ' if view.can_resume else ''}Reconnecting..."


def guests(view: View) -> list[str]:
    """Who is connected to the game from elsewhere."""
    if not view.presence:
        return []
    names = [name_of(view.state, seat) for seat in view.presence.connected if seat not in view.seats]
    watching = view.presence.spectators - (0 if view.seats else 1)
    return [*names, counted(watching, "spectator")] if watching > 0 else names


def moved_question(saved: SavedGame, server: str) -> str:
    before = "on this computer" if saved.server == LOCAL else f"at {saved.server}"
    return f"Your seat in this game was saved {before}. Use it at {server} only if you trust that address."


def saved_line(saved: SavedGame) -> str:
    where = "hosted here" if saved.hosting else "on this computer" if saved.server == LOCAL else f"at {saved.server}"
    when = time.strftime("%d %b %H:%M", time.localtime(saved.played))
    return f"{saved.title} as {in_prose([seat.name for seat in saved.seats])}, {where} ({saved.code}, {when})"


def public_line(game: Game, title: str) -> str:
    names = in_prose([seat.name for seat in game.seats if seat.name]) or "nobody yet"
    free = sum(seat.name is None for seat in game.seats)
    standing = f"{counted(free, 'seat')} free" if game.status == "waiting" else game.status
    return f"{title} with {names}: {standing} ({game.code})"
