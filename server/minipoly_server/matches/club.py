"""A club's game: who is a member, who walked away or was removed, and the result that goes to the club."""

from collections.abc import Collection
from itertools import groupby
from typing import Final, Literal

import msgspec

from minipoly_server.matches.match import Match
from minipoly_server.matches.stored import Departure, Entrant
from minipoly_server.storage.clubs import ClubResult
from minipoly_shared.clubs import Exit
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event
from minipoly_shared.i18n import msg

ROUNDS_TO_RETURN: Final = 2  # Until this many more have begun, a player on autopilot has not yet walked away.
STALLED_SECONDS: Final = 600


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


def check_may_replace(match: Match, host: int, seat: int, now: float) -> None:
    """A seat that is taken from a member is not rated, so a member must not do that to get out of losing."""
    occupants = match.progress.occupants
    if match.game.status != "playing" or not (host in occupants and occupants[host].member and occupants[seat].member):
        return
    game, players = match.game, match.game.table.players
    if seat == host:
        raise Refusal(ErrorCode.NOT_NOW, msg("In a club's game, the host cannot give their own seat away."))
    is_ahead = not players[seat].out and (players[host].out or game.worth(players[seat]) > game.worth(players[host]))
    if is_ahead and not (_has_walked_away(match, seat) or _cannot_be_hurried(match, seat, now)):
        reason = msg(
            "{player} is ahead of you in a club's game, so you cannot take their seat from them. "
            "You can hurry or mute them, and they can return to the seat from the club's page.",
            player=match.name(seat),
        )
        raise Refusal(ErrorCode.NOT_NOW, reason)


def _cannot_be_hurried(match: Match, seat: int, now: float) -> bool:
    """Whether a game without a clock has long been waiting for that seat."""
    menu = match.menu
    return not match.config.turn_seconds and bool(menu and menu.seat == seat) and now > match.updated + STALLED_SECONDS


def _follow_seat(match: Match, seat: int, entrant: Entrant, *, has_resigned: bool) -> None:
    table = match.game.table
    if match.progress.occupants[seat].member != entrant.member:
        if _has_walked_away(match, seat):
            entrant.exit = "walked_away"
        elif not table.players[seat].out:  # Otherwise their place is settled.
            entrant.exit, entrant.left = "removed", None
    elif has_resigned:
        entrant.exit, entrant.left = "resigned", None
    elif seat not in match.progress.autopilot:
        entrant.left = None
    elif not entrant.left:
        already_out = len([each for each in table.went_out if each != seat])
        entrant.left = Departure(table.round, already_out, match.seq + 1)
    if not entrant.exit and match.game.status == "finished" and _has_walked_away(match, seat):
        entrant.exit = "walked_away"


def _has_walked_away(match: Match, seat: int) -> bool:
    left = match.progress.entrants[seat].left
    return left is not None and match.game.table.round >= left.round + ROUNDS_TO_RETURN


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
