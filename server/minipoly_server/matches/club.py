"""A club's game: who is a member, who walked away or was removed, and the result that goes to the club."""

from collections.abc import Collection
from itertools import groupby
from typing import Final, Literal

import msgspec

from minipoly_server.matches.match import Match
from minipoly_server.matches.stored import Departure, DepartureCause, Entrant
from minipoly_server.storage.clubs import ClubResult
from minipoly_shared.clubs import Exit
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event
from minipoly_shared.i18n import msg

ROUNDS_TO_RETURN: Final = 2  # Until this many more have begun, a player on autopilot has not yet walked away.
STALLED_SECONDS: Final = 600  # Whoever holds up a game without a clock for so long can be replaced by any host,
ABANDONED_DAYS: Final = 14  # and after so long they have walked away. A club that meets weekly may adjourn a game.
DAY: Final = 24 * 60 * 60


class SeatOutcome(msgspec.Struct, omit_defaults=True):
    name: str
    place: int
    member: int | None = None
    computer: bool = False
    exit: Exit | None = None


class Outcome(msgspec.Struct, kw_only=True):
    """The stored result of a game. Its seats are in the order of their places."""

    format: Literal[1] = 1
    ruleset: str
    finished: float
    reason: str
    seats: list[SeatOutcome]


read_outcome = msgspec.json.Decoder(Outcome).decode


def seat_of(match: Match, member_ids: Collection[int]) -> int | None:
    """The seat that a member has. One who has been merged with others has their ids too."""
    return next((seat for seat, each in match.progress.occupants.items() if each.member in member_ids), None)


def follow(match: Match, events: list[Event], now: float) -> None:
    """Call it after each move. With the game's last, it leaves the result in `match.club_result`."""
    config, progress = match.config, match.progress
    if not config.club or match.game.status == "waiting" or match.stored_status == "finished":
        return
    if not progress.entrants:
        progress.entrants = {seat: Entrant(each.member, each.name) for seat, each in progress.occupants.items()}
    resigned = [event["seat"] for event in events if event["kind"] == "resign"]
    for seat, entrant in progress.entrants.items():
        if not entrant.exit:
            _follow_seat(match, seat, entrant, has_resigned=seat in resigned)
    if match.game.status == "finished":
        document = msgspec.json.encode(_outcome(match, now))
        match.club_result = ClubResult(config.club, config.code, config.created, document)


def replace_player(match: Match, host: int, seat: int, now: float) -> None:
    """Call it before the host removes a player, gives their seat away or has the computer stand in. It may refuse."""
    if match.game.status != "playing" or not match.progress.occupants[seat].member:
        return
    if match.game.table.players[seat].out or _has_walked_away(match, seat):
        return  # Their place is settled.
    held_up = _seconds_held_up(match, seat, now)
    if seat == host or held_up <= STALLED_SECONDS:
        _check_may_replace(match, host, seat)
    cause: DepartureCause = "abandoned" if held_up > ABANDONED_DAYS * DAY else "replaced"
    match.progress.entrants[seat].left = _departure(match, seat, cause)


def _check_may_replace(match: Match, host: int, seat: int) -> None:
    """A seat that is taken from a member is not rated, so nobody at the table may do that to spare someone a loss."""
    occupants, game, players = match.progress.occupants, match.game, match.game.table.players
    if host not in occupants:
        return
    if seat == host:
        reason = msg("In a club's game, the host cannot give their own seat away.")
    elif not occupants[host].member:
        reason = msg("In a club's game, a guest cannot take a member's seat from them. You can hurry or mute them.")
    elif players[host].out or game.worth(players[seat]) > game.worth(players[host]):
        reason = msg(
            "{player} is ahead of you in a club's game, so you cannot take their seat from them. "
            "You can hurry or mute them, and they can return to the seat from the club's page.",
            player=match.name(seat),
        )
    else:
        return
    raise Refusal(ErrorCode.NOT_NOW, reason)


def _seconds_held_up(match: Match, seat: int, now: float) -> float:
    """For how long nothing has happened in a game that waits for that seat, and has no clock to hurry it by."""
    menu = match.menu
    is_waiting = menu and menu.seat == seat and not (match.config.turn_seconds or match.progress.pause)
    return now - match.updated if is_waiting else 0


def _departure(match: Match, seat: int, cause: DepartureCause) -> Departure:
    table = match.game.table
    return Departure(table.round, len([each for each in table.went_out if each != seat]), match.seq + 1, cause)


def _follow_seat(match: Match, seat: int, entrant: Entrant, *, has_resigned: bool) -> None:
    is_gone = match.progress.occupants[seat].member != entrant.member
    if has_resigned:
        entrant.exit, entrant.left = "resigned", None
    elif seat in match.progress.autopilot:
        entrant.left = entrant.left or _departure(match, seat, "autopilot")
    elif not is_gone:
        entrant.left = None
    if entrant.left and (is_gone or match.game.status == "finished"):
        if _has_walked_away(match, seat):
            entrant.exit = "walked_away"
        elif entrant.left.cause == "replaced":
            entrant.exit = "removed"


def _has_walked_away(match: Match, seat: int) -> bool:
    left = match.progress.entrants[seat].left
    if left and left.cause == "autopilot":
        this_round: int = match.game.table.round
        return this_round >= left.round + ROUNDS_TO_RETURN
    return left is not None and left.cause == "abandoned"


def _outcome(match: Match, now: float) -> Outcome:
    result = match.state().result
    assert result
    seats: list[SeatOutcome] = []
    for tied in _places(match, result.places):
        place = len(seats) + 1
        for seat in tied:
            entrant = match.progress.entrants[seat]
            seats.append(
                SeatOutcome(entrant.name, place, entrant.member, match.config.kinds[seat] != "human", entrant.exit)
            )
    return Outcome(ruleset=match.config.ruleset, finished=round(now, 3), reason=result.reason, seats=seats)


def _places(match: Match, on_the_board: list[list[int]]) -> list[list[int]]:
    """The game's own places, except that whoever walked away went out at the moment when they did."""
    board_place = {seat: place for place, tied in enumerate(on_the_board) for seat in tied}
    went_out = match.game.table.went_out

    def standing(seat: int) -> tuple[float, int]:
        entrant = match.progress.entrants[seat]
        if entrant.exit == "walked_away" and entrant.left:
            return entrant.left.already_out - 0.5, entrant.left.seq
        return (went_out.index(seat), 0) if seat in went_out else (len(board_place), -board_place[seat])

    return [[*tied] for _, tied in groupby(sorted(board_place, key=standing, reverse=True), standing)]
