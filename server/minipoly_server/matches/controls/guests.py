"""The host's say over everyone else: removing and muting them, and whether spectators may chat."""

from collections.abc import Iterator
from functools import partial

from minipoly_server.matches import chat, club
from minipoly_server.matches.controls.feature import Entry, Use, Viewer, control
from minipoly_server.matches.match import Match
from minipoly_server.matches.stored import Occupant
from minipoly_shared.events import Event, make_event
from minipoly_shared.i18n import msg, phrase

PLAYERS = phrase("Players")


def feature(match: Match, viewer: Viewer) -> Iterator[Entry]:
    hosting, occupants = match.progress.hosting, match.progress.occupants
    if viewer.seat is not None and occupants[viewer.seat].muted:
        yield chat.MUTED
    if not (hosting and viewer.may_host):
        return
    for seat, occupant in sorted(occupants.items()):
        if occupant.token_hash and seat not in (viewer.seat, hosting.creator):
            yield from _controls_over(match, seat, occupant)
    yield _STOP_SPECTATORS if hosting.spectator_chat else _LET_SPECTATORS


def _controls_over(match: Match, seat: int, occupant: Occupant) -> Iterator[Entry]:
    player, status = match.name(seat), match.game.status
    about = partial(control, group=PLAYERS, since=occupant.since)
    if occupant.muted:
        yield about(f"unmute:{seat}", msg("Let {player} chat again", player=player), partial(_mute, seat, False))
    else:
        yield about(f"mute:{seat}", msg("Mute {player}", player=player), partial(_mute, seat, True))
    if status == "waiting":
        confirm = msg("{player} loses the seat, and it is free again.", player=player)
    else:
        confirm = msg("{player} loses the seat, and a computer plays it.", player=player)
    if status != "finished":
        yield about(f"remove:{seat}", msg("Remove {player}", player=player), partial(_remove, seat), confirm=confirm)


def _remove(seat: int, match: Match, use: Use) -> list[Event]:
    club.replace_player(match, use.seat, seat, use.now)
    hosting, name = match.hosting, match.progress.occupants[seat].name
    events = [match.tell("remove", "The host removes {player}.", seat)]
    hosting.release(seat)
    if match.game.status == "waiting":
        match.set_occupant(seat, None)
    else:
        kind = match.config.kinds[seat]
        match.set_occupant(seat, Occupant(name, played_by="computer" if kind == "human" else None))
        if (menu := match.menu) and menu.seat == seat:
            match.progress.deadline = None
        if not match.game.table.players[seat].out:
            events.append(match.tell("seat", "A computer plays for {player} from now on.", seat))
    return events


def _mute(seat: int, muted: bool, match: Match, use: Use) -> list[Event]:
    match.progress.occupants[seat].muted = muted
    if muted:
        return [match.tell("mute", "The host mutes {player}.", seat)]
    return [match.tell("unmute", "{player} may chat again.", seat)]


def _set_spectator_chat(allowed: bool, match: Match, use: Use) -> list[Event]:
    match.hosting.spectator_chat = allowed
    text = msg("Spectators may chat.") if allowed else msg("Spectators may no longer chat.")
    return [make_event("spectator_chat", text, {})]


_LET_SPECTATORS = control(
    "spectator_chat:on", msg("Let spectators chat"), partial(_set_spectator_chat, True), group=PLAYERS
)
_STOP_SPECTATORS = control(
    "spectator_chat:off", msg("Stop spectators' chat"), partial(_set_spectator_chat, False), group=PLAYERS
)
