"""A club's games that are waiting or being played. They are read without waking them."""

import time
from collections.abc import Collection

import msgspec

from minipoly_server.rooms.lobby import Lobby
from minipoly_server.storage.clubs import ClubStore, OpenGame
from minipoly_shared.clubs import OpenTable

MOST_LISTED = 100
IDLE_SECONDS = 3 * 24 * 60 * 60  # Less than a week, so that an evening does not begin with the last one's leftovers.


# The few fields of a stored game that are needed. The rest is skipped unparsed, since a page asks every few seconds.


class _Config(msgspec.Struct):
    ruleset: str
    kinds: list[str]


class _Seated(msgspec.Struct):
    name: str = ""
    token_hash: str | None = None
    member: int | None = None


class _Hosting(msgspec.Struct):
    host: int | None
    kept: dict[int, _Seated]


class _Progress(msgspec.Struct):
    occupants: dict[int, _Seated]
    streak: tuple[int, int]
    hosting: _Hosting | None
    pause: dict[str, float] | None


async def open_tables(store: ClubStore, lobby: Lobby, club_id: str, member_ids: Collection[int]) -> list[OpenTable]:
    """Those that wait for the member come first, then those with someone there."""
    games = await store.open_games(club_id, MOST_LISTED)
    present = await lobby.people_present([game.code for game in games]) if games else {}
    tables, now = [], time.time()
    for game in games:
        progress = msgspec.json.decode(game.state, type=_Progress)
        table = _table(game, progress, member_ids, present.get(game.code, 0))
        if table.seated or table.present or not _is_deserted(game, progress, now):
            tables.append(table)
    return sorted(tables, key=lambda table: (not table.your_turn, not table.present))


def _is_deserted(game: OpenGame, progress: _Progress, now: float) -> bool:
    """Whether it has long been idle, or its host and everyone else have given up their seats."""
    has_people = any(each.token_hash for each in progress.occupants.values())
    host_has_left = progress.hosting is not None and progress.hosting.host is None
    return now > game.updated + IDLE_SECONDS or (host_has_left and not has_people)


def _table(game: OpenGame, progress: _Progress, member_ids: Collection[int], present: int) -> OpenTable:
    config = msgspec.json.decode(game.config, type=_Config)
    own = [seat for seat, each in progress.occupants.items() if each.member in member_ids]
    kept = progress.hosting.kept if progress.hosting else {}
    taken = {*progress.occupants, *(seat for seat, each in kept.items() if each.member not in member_ids)}
    return OpenTable(
        code=game.code,
        ruleset=config.ruleset,
        status=game.status,
        players=[each.name for _, each in sorted(progress.occupants.items())],
        free_seats=len(config.kinds) - len(taken) if game.status == "waiting" else 0,
        present=present,
        seated=bool(own),
        your_turn=game.status == "playing" and not progress.pause and progress.streak[0] in own,
    )
