"""What each action that a person can send does to a match."""

from typing import NamedTuple

from minipoly_server.matches import chat, vote_menu
from minipoly_server.matches.controls import autopilot, finish, host
from minipoly_server.matches.controls.feature import why_not_playing
from minipoly_server.matches.controls.registry import use_control
from minipoly_server.matches.hosting import NO_SEAT
from minipoly_server.matches.match import Match
from minipoly_shared.actions import Action, Autopilot, Chat, Choose, Hurry, Resign, UseControl, key_of
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event
from minipoly_shared.i18n import msg
from minipoly_shared.menu import Choice

KEYS_KEPT = 16  # For each seat. Only an action that was in flight when a connection dropped is sent again.


class Outcome(NamedTuple):
    """The number of an action's update, and its events: none if its key shows that it is a repeat."""

    seq: int
    events: list[Event]


def apply(match: Match, seat: int | None, action: Action, now: float) -> Outcome:
    """A spectator's `seat` is None."""
    key, keys = key_of(action), _keys_of(match, seat)
    if key in keys:
        return Outcome(keys[key], [])
    if isinstance(action, Chat):
        events = [chat.say(match, seat, action)]
    elif seat is None:
        raise Refusal(ErrorCode.NOT_A_PLAYER, chat.ONLY_WATCHING)
    else:
        events = _events_of(match, seat, action, now)
        events += host.note_action(match, seat, events, now)
    if key is not None:
        keys[key] = match.seq + 1
        if len(keys) > KEYS_KEPT:
            del keys[next(iter(keys))]
    return Outcome(match.seq + 1, events)


def _keys_of(match: Match, seat: int | None) -> dict[str, int]:
    if seat is not None and seat != NO_SEAT:
        return match.progress.occupants[seat].keys
    return match.progress.hosting.keys if match.progress.hosting else {}


def _events_of(match: Match, seat: int, action: Action, now: float) -> list[Event]:
    match action:
        case Choose():
            menu, choice = match.standing_menu(action.menu), Choice(action.option, action.args)
            if menu.seat != seat:
                raise Refusal(ErrorCode.NOT_YOUR_MENU, msg("That menu is for another player."))
            if menu.kind == vote_menu.KIND:
                return finish.answer_menu(match, menu, choice)
            return match.choose(seat, choice, by="player")
        case UseControl():
            occupant = match.progress.occupants.get(seat)
            events = use_control(match, seat, action, now)
            if occupant:
                occupant.uses_controls = True
            return events
        # The rest are the first release's spellings of controls.
        case Autopilot():  # Unlike its controls, it is also accepted when it changes nothing.
            if obstacle := why_not_playing(match, seat):
                raise Refusal(ErrorCode.NOT_NOW, obstacle)
            return autopilot.switch(match, seat, on=action.on)
        case Resign() if match.game.status == "waiting":
            return use_control(match, seat, UseControl(id="leave"), now)
        case Hurry():
            match.standing_menu(action.menu)
    return use_control(match, seat, UseControl(id=action.type), now)
