"""Clubs and their results, in SQL that both engines understand. As with games, the documents are never parsed here."""

from dataclasses import dataclass, field
from typing import NamedTuple

from minipoly_server.storage.administration import DELETE_BATCH, Database


@dataclass(slots=True, kw_only=True)
class StoredClub:
    """`version` rises with each change of the document. `results` is the number of the latest result."""

    id: str
    code: str = field(repr=False)
    version: int = 0
    results: int = 0
    document: bytes = field(repr=False)


class ClubResult(NamedTuple):
    """How a club's game ended. A deleted game's code may be used again, so it takes `created` too to name one."""

    club: str
    game: str
    created: float
    document: bytes


class NumberedResult(NamedTuple):
    number: int
    game: str
    created: float
    document: bytes
    game_is_kept: bool


class StoredTally(NamedTuple):
    """Figures worked out from the results up to the number `through`, when the club was at that `revision`."""

    revision: int
    through: int
    document: bytes


class OpenGame(NamedTuple):
    code: str
    status: str
    updated: float
    config: bytes
    state: bytes


def statements_to_store(result: ClubResult) -> list[tuple[str, tuple[object, ...]]]:
    """To run in the transaction of the game's last update.

    The first locks the club's row until the commit, so results become visible in the order of their numbers. One is
    there already only if an interrupted `copy` brought it ahead of its game.
    """
    insert = """INSERT INTO minipoly.club_results SELECT id, results, $2, $3, $4 FROM minipoly.clubs WHERE id = $1
        ON CONFLICT DO NOTHING"""
    return [
        ("UPDATE minipoly.clubs SET results = results + 1 WHERE id = $1", (result.club,)),
        (insert, result),
        ("DELETE FROM minipoly.club_games WHERE code = $1", (result.game,)),
    ]


class ClubStore:
    """Any method may raise Unavailable."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, club: StoredClub) -> None:
        statement = "INSERT INTO minipoly.clubs VALUES ($1, $2, $3, $4, $5)"
        await self._database.write(statement, club.id, club.code, club.version, club.results, club.document)

    async def with_code(self, code: str) -> StoredClub | None:
        return await self._load("code", code)

    async def with_id(self, club_id: str) -> StoredClub | None:
        return await self._load("id", club_id)

    async def ids(self) -> list[str]:
        return [club_id for (club_id,) in await self._database.read("SELECT id FROM minipoly.clubs ORDER BY id")]

    async def save(self, club: StoredClub) -> None:
        """Stores the next version of the code and the document. Raises Conflict if another writer was first."""
        # After another writer `version` becomes null, which the table refuses.
        statement = """UPDATE minipoly.clubs SET code = $2, document = $4,
            version = CASE WHEN version = $3 THEN version + 1 END WHERE id = $1"""
        await self._database.write(statement, club.id, club.code, club.version, club.document)

    async def delete(self, club_id: str) -> None:
        """Its results go a batch at a time, as a game's updates do. Its games stay."""
        if club := await self.with_id(club_id):
            for kept in range(club.results - DELETE_BATCH, 0, -DELETE_BATCH):
                await self._database.write(
                    "DELETE FROM minipoly.club_results WHERE club = $1 AND number > $2", club_id, kept
                )
        await self._database.write("DELETE FROM minipoly.clubs WHERE id = $1", club_id)

    async def open_games(self, club_id: str, limit: int) -> list[OpenGame]:
        """Those that were played most recently come first."""
        query = """SELECT code, status, updated, terms, state
            FROM minipoly.club_games JOIN minipoly.games USING (code) JOIN minipoly.terms USING (code)
            WHERE club = $1 AND seq >= 0 AND status <> 'finished' ORDER BY updated DESC LIMIT $2"""
        return [OpenGame(*row) for row in await self._database.read(query, club_id, limit)]

    async def club_of(self, open_game: str) -> str | None:
        rows = await self._database.read("SELECT club FROM minipoly.club_games WHERE code = $1", open_game)
        return rows[0][0] if rows else None

    async def results(self, club_id: str, after: int, last: int) -> list[NumberedResult]:
        """Numbers `after + 1` to `last`, in order."""
        query = """SELECT number, game, created, document, EXISTS (
                SELECT 1 FROM minipoly.games WHERE code = game AND games.created = club_results.created AND seq >= 0)
            FROM minipoly.club_results WHERE club = $1 AND number > $2 AND number <= $3 ORDER BY number"""
        rows = await self._database.read(query, club_id, after, last)
        return [NumberedResult(number, game, created, body, bool(kept)) for number, game, created, body, kept in rows]

    async def tally(self, club_id: str, season: int, kind: str) -> StoredTally | None:
        query = """SELECT revision, through, document FROM minipoly.club_tallies
            WHERE club = $1 AND season = $2 AND kind = $3"""
        rows = await self._database.read(query, club_id, season, kind)
        return StoredTally(*rows[0]) if rows else None

    async def save_tally(self, club_id: str, season: int, kind: str, tally: StoredTally) -> None:
        """Does nothing if a later one has been stored meanwhile."""
        statement = """INSERT INTO minipoly.club_tallies SELECT id, $2, $3, $4, $5, $6 FROM minipoly.clubs WHERE id = $1
            ON CONFLICT (club, season, kind) DO UPDATE SET revision = $4, through = $5, document = $6
            WHERE (club_tallies.revision, club_tallies.through) < ($4, $5)"""
        await self._database.write(statement, club_id, season, kind, *tally)

    async def _load(self, column: str, value: str) -> StoredClub | None:
        query = f"SELECT id, code, version, results, document FROM minipoly.clubs WHERE {column} = $1"
        for club_id, code, version, results, document in await self._database.read(query, value):
            return StoredClub(id=club_id, code=code, version=version, results=results, document=document)
        return None
