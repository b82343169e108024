"""A club's games that are waiting or being played. They are read without waking them."""

from collections.abc import Collection

import msgspec

from minipoly_server.rooms.lobby import Lobby
from minipoly_server.storage.clubs import ClubStore, OpenGame
from minipoly_shared.clubs import OpenTable

MOST_LISTED = 100


# The few fields of a stored game that are needed. The rest is skipped unparsed, since a page asks every few seconds.


class _Config(msgspec.Struct):
    ruleset: str
    kinds: list[str]


class _Seated(msgspec.Struct):
    name: str = ""
    member: int | None = None


class _Hosting(msgspec.Struct):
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
    tables = [_table(game, member_ids, present.get(game.code, 0)) for game in games]
    return sorted(tables, key=lambda table: (not table.your_turn, not table.present))


def _table(game: OpenGame, member_ids: Collection[int], present: int) -> OpenTable:
    config, progress = msgspec.json.decode(game.config, type=_Config), msgspec.json.decode(game.state, type=_Progress)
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
