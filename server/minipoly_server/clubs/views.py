"""A club's page, and a member's."""

import time

from minipoly_server.clubs import members, ratings, tallies
from minipoly_server.clubs.club import Club
from minipoly_server.clubs.directory import Loaded
from minipoly_server.clubs.ratings import FIRST_RATING, Records, Score, Scores
from minipoly_server.storage.clubs import ClubStore
from minipoly_shared import clubs as public
from minipoly_shared.errors import ErrorCode, Refusal, invalid_field
from minipoly_shared.i18n import msg
from minipoly_shared.wire import fields_of


async def club_page(
    store: ClubStore, loaded: Loaded, *, token: str | None, season: int | None, url: str, tables: list[public.OpenTable]
) -> public.Club:
    club, now = loaded.club, time.time()
    season, member = _season(club, season), club.member_with(token)
    you = public.You(member, club.members[member].name if member else None, club.is_organiser(token))
    scores = await tallies.up_to_date(store, loaded, season, Scores)
    standings = [_standing(key, each.name, scores.of(key)) for key, each in club.members.items()]
    ends = [*(each.began for each in club.seasons[1:]), None]
    rules = ratings.rules()
    return public.Club(
        id=loaded.stored.id,
        name=club.name,
        url=url,
        you=you,
        takes_newcomers=club.takes_newcomers,
        door_open_until=club.door_open_until if now < club.door_open_until else None,
        usual=club.usual,
        tables=tables,
        games=loaded.stored.results,
        season=season,
        seasons=[public.Season(at + 1, each.began, ends[at]) for at, each in enumerate(club.seasons)],
        standings=sorted(standings, key=lambda each: (-each.rating, -each.wins, -each.games)),
        rating_rules=[each.english for each in rules],
        rating_rules_i18n=[each.i18n for each in rules],
        requests=members.standing_requests(club, now) if you.organiser else [],
    )


async def member_page(store: ClubStore, loaded: Loaded, member: int, season: int | None) -> public.MemberPage:
    club = loaded.club
    member, season = club.merged.get(member, member), _season(club, season)
    if member not in club.members:
        raise Refusal(ErrorCode.NOT_FOUND, msg("The club has no such member."))
    records = await tallies.up_to_date(store, loaded, season, Records)
    rivals = [
        public.Rivalry(rival, club.members[rival].name, *counts)
        for rival, counts in records.rivals.get(member, {}).items()
        if rival in club.members
    ]
    return public.MemberPage(
        **fields_of(_standing(member, club.members[member].name, records.of(member))),
        season=season,
        ratings=records.ratings.get(member, [FIRST_RATING]),
        rivals=sorted(rivals, key=lambda each: -(each.ahead + each.behind + each.level)),
    )


def _standing(member: int, name: str, score: Score) -> public.Standing:
    return public.Standing(member, name, score.games, score.wins, score.rating, score.is_uncertain)


def _season(club: Club, asked: int | None) -> int:
    if asked and asked > len(club.seasons):
        raise invalid_field("season", msg("The club has no such season."))
    return asked or len(club.seasons)
