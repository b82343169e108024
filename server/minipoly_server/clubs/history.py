"""A club's past games: a page at a time, or all of them for a spreadsheet."""

import codecs
import csv
import io
import re
from datetime import UTC, datetime

import regex

from minipoly_server.clubs import tallies
from minipoly_server.clubs.club import Club
from minipoly_server.clubs.directory import Loaded
from minipoly_server.clubs.ratings import Scores, counted_seats
from minipoly_server.costs.account import current_account
from minipoly_server.matches.club import Outcome, SeatOutcome, read_outcome
from minipoly_server.storage.clubs import ClubStore, NumberedResult
from minipoly_shared.clubs import Finisher, PastGame, PastGames
from minipoly_shared.errors import invalid_field
from minipoly_shared.i18n import msg

HEADER = b"game,code,finished,season,ruleset,reason,struck,place,name,kind,member,exit,rated,rating\r\n"

# Where a cell would begin with a formula's sign. Spreadsheets in much of Europe also begin one after a semicolon.
_FORMULA = regex.compile(r"""(?<=^|;)(?=[\s"\p{Default_Ignorable_Code_Point}]*[-=+@\uff0d\uff1d\uff0b\uff20])""")


async def page(store: ClubStore, loaded: Loaded, cursor: str | None, limit: int) -> PastGames:
    if cursor and not re.fullmatch("[0-9]{1,9}", cursor):
        raise invalid_field("cursor", msg("This must be the `next` of an earlier page."))
    last = min(int(cursor), loaded.stored.results) if cursor else loaded.stored.results
    after = max(0, last - limit)
    results = await store.results(loaded.stored.id, after, last)
    games = [_past_game(loaded.club, result, read_outcome(result.document)) for result in reversed(results)]
    return PastGames(games, str(after) if after else None)


async def spreadsheet(store: ClubStore, loaded: Loaded) -> bytes:
    """CSV. Without the byte order mark, Excel would read it in the system's old encoding."""
    parts = [codecs.BOM_UTF8, HEADER]
    for season in range(1, len(loaded.club.seasons) + 1):
        scores = Scores()
        async for results in tallies.batches(store, loaded, *loaded.results_of(season)):
            parts.append(await current_account().in_thread(_rows, loaded.club, results, scores))
    return b"".join(parts)


def _rows(club: Club, results: list[NumberedResult], scores: Scores) -> bytes:
    writer = csv.writer(text := io.StringIO())
    for result in results:
        outcome = read_outcome(result.document)
        scores.add(counted_seats(club, result.number, outcome))
        game = _past_game(club, result, outcome)
        finished = datetime.fromtimestamp(game.finished, UTC).strftime("%Y-%m-%d %H:%M:%S")
        about = [game.number, game.code, finished, game.season, game.ruleset, game.reason, int(game.struck)]
        for each in game.players:
            rating = scores.of(each.member).rating if each.member and each.rated else None
            name = _FORMULA.sub("'", each.name)
            writer.writerow([*about, each.place, name, each.kind, each.member, each.exit, int(each.rated), rating])
    return text.getvalue().encode()


def _past_game(club: Club, result: NumberedResult, outcome: Outcome) -> PastGame:
    counted = [*counted_seats(club, result.number, outcome).values()]
    rated = [id(seat) for seat in counted] if len(counted) > 1 else []
    return PastGame(
        number=result.number,
        code=result.game,
        ruleset=outcome.ruleset,
        finished=outcome.finished,
        reason=outcome.reason,
        season=club.season_of(result.number),
        struck=result.number in club.struck,
        replay=result.game_is_kept,
        players=[_finisher(club, seat, rated=id(seat) in rated) for seat in outcome.seats],
    )


def _finisher(club: Club, seat: SeatOutcome, *, rated: bool) -> Finisher:
    """A member has today's name. One who has been removed keeps the name that they played under."""
    if not seat.member:
        return Finisher(seat.name, "computer" if seat.computer else "guest", None, seat.place, rated, seat.exit)
    member = club.merged.get(seat.member, seat.member)
    name = club.members[member].name if member in club.members else seat.name
    return Finisher(name, "member", member, seat.place, rated, seat.exit)
