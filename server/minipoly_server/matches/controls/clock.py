"""Hurrying a player whose time is up, and telling the others about one who is not connected.

A deadline only allows `hurry`. Nothing happens by itself, so a game left overnight is unchanged in the morning.
"""

from collections.abc import Iterator

from minipoly_server.matches import vote_menu
from minipoly_server.matches.computer import decide
from minipoly_server.matches.controls import autopilot
from minipoly_server.matches.controls.feature import Blocked, Entry, Use, Viewer, control
from minipoly_server.matches.match import Match
from minipoly_shared.events import Event
from minipoly_shared.i18n import Text, listed, msg, plural

_HURRY = "hurry"
_NOT_OVERDUE = msg("Nobody is out of time.")
_OWN_MENU = msg("That menu is your own to answer.")


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    deadline = match.deadline
    if deadline is None or viewer.now < deadline or (menu := match.menu) is None:
        yield Blocked(_HURRY, viewer.not_playing or _NOT_OVERDUE)
        if viewer.absent and not (viewer.not_playing or match.progress.pause):
            yield from _absence_notices(match, viewer)
    elif menu.seat == viewer.seat:
        yield Blocked(_HURRY, _OWN_MENU)
        if not match.computer_role(menu.seat):
            yield msg("Your time is up. You can still choose, unless the others hurry you first.")
    else:
        late, since = match.name(menu.seat), match.menu_seq
        label = msg("Hurry {player}", player=late)
        yield control(_HURRY, label, _hurry, urgent=True, shortcut="h", since=since).unless(viewer.not_playing)
        yield msg("{player} is out of time.", player=late)
        if not viewer.not_playing:
            yield msg("If you hurry them, the computer plays their seat.")


def _absence_notices(match: Match, viewer: Viewer) -> Iterator[Text]:
    waited_for = (
        each for each in match.game.still_in() if each.seat != viewer.seat and not match.computer_role(each.seat)
    )
    if absent := [player for player in waited_for if player.seat in viewer.absent]:
        yield plural(
            "{players} is not connected.", "{players} are not connected.", count=len(absent), players=listed(absent)
        )
        if match.config.turn_seconds:
            yield msg("If their time runs out, you can hurry them.")
        else:
            yield msg("You can wait, or leave and resume later.")


def _hurry(match: Match, use: Use) -> list[Event]:
    """The computer answers the overdue menu, and goes on playing that seat. It never votes for anyone."""
    menu = match.menu
    assert menu
    late = menu.seat
    hurried = match.tell("hurry", "{player} hurries {late}.", use.seat, late=match.name(late))
    on_autopilot = autopilot.switch(match, late, on=True)
    if menu.kind == vote_menu.KIND:
        return [hurried, *on_autopilot]
    choice = decide(match.config.code, match.game, "autopilot")
    chosen, *events = match.answer_as_computer(match.progress.menu_id, choice)
    return [chosen, hurried, *on_autopilot, *events]  # A choice is always the first event of its update.
