"""Copies a SQLite file's games and clubs into PostgreSQL. One transaction each, so it is safe to stop and repeat."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, replace
from enum import Enum, auto
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TypeAlias

from pydantic import TypeAdapter, ValidationError

from minipoly_server.storage.clubs import NumberedResult, StoredClub
from minipoly_server.storage.compression import DAMAGE
from minipoly_server.storage.opening import is_file_name, open_postgres
from minipoly_server.storage.postgres import url as postgres_url
from minipoly_server.storage.sqlite.backup import back_up
from minipoly_server.storage.sqlite.store import SqliteStore
from minipoly_server.storage.store import CannotOpen, Conflict, Store, StoredGame, Unavailable, each_update

if TYPE_CHECKING:
    from minipoly_server.storage.postgres.store import PostgresStore

TIMEOUT_SECONDS = 120  # For one game, which may be large and cross a slow network.


class Outcome(Enum):
    COPIED = auto()  # PostgreSQL lacked the game, or its later updates.
    ALREADY_THERE = auto()  # PostgreSQL has all of it, and perhaps later updates.
    DIFFERENT = auto()  # The two copies have diverged, or another game has the code. PostgreSQL's is kept.
    DAMAGED = auto()  # It, or one of its updates, cannot be read.


Outcomes: TypeAlias = dict[Outcome, list[str]]


async def copy_database(file: str, url: str) -> tuple[Outcomes, Outcomes]:
    """Returns the games' codes and the clubs' ids. The file is only read. Raises CannotOpen."""
    if not is_file_name(file) or not postgres_url.has_scheme(url):
        raise CannotOpen(f"Give the SQLite file first, and then a URL like {postgres_url.EXAMPLE}.")
    games: Outcomes = {outcome: [] for outcome in Outcome}
    clubs: Outcomes = {outcome: [] for outcome in Outcome}
    async with _snapshot(Path(file)) as source:
        target = await open_postgres(url, TIMEOUT_SECONDS)
        try:
            await _copy_settings(source, target)
            for club_id in await source.clubs.ids():  # First, so that a copied game that ends finds its club.
                clubs[await _copy_club(club_id, source, target)].append(club_id)
            for code in await source.codes():
                games[await _copy(code, source, target)].append(code)
        except Unavailable as error:
            raise CannotOpen(f"The copy stopped: {error}. Run it again to copy the rest.") from None
        finally:
            await target.close()
    return games, clubs


async def _copy_settings(source: SqliteStore, target: "PostgresStore") -> None:
    """So that a server that wanted a key still does. A setting that PostgreSQL already has is kept."""
    existing = await target.administration.settings()
    for name, value in (await source.administration.settings()).items():
        if name not in existing:
            await target.administration.change_setting(name, value)


async def _copy(code: str, source: SqliteStore, target: "PostgresStore") -> Outcome:
    if not (whole := await _read(code, source)):
        return Outcome.DAMAGED
    while True:
        with suppress(Conflict):  # A server, or another copy, wrote to the game meanwhile: retry.
            return await _merge(*whole, target)


async def _read(code: str, source: SqliteStore) -> tuple[StoredGame, list[bytes]] | None:
    """A game and all its updates, or None if it is damaged. SQLite lets any column hold a value of any type."""
    with suppress(ValidationError, TypeError, *DAMAGE, Unavailable):  # In a private copy, Unavailable means damage.
        if row := await source.load(code):
            game = TypeAdapter(StoredGame).validate_python(asdict(row))
            game.club = await source.clubs.club_of(code)
            updates = await _first_updates(source, code, game.seq)
            if len(updates) == game.seq and not game.is_damaged:
                return game, updates
    return None


async def _first_updates(store: Store, code: str, count: int) -> list[bytes]:
    return [update async for update in each_update(store, code, 0, count)]


async def _merge(game: StoredGame, updates: list[bytes], target: "PostgresStore") -> Outcome:
    existing = await target.load(game.code)
    if existing is None:
        await target.create(game, updates)
        return Outcome.COPIED
    in_both = min(game.seq, existing.seq)
    # A host may have changed a game's config since one of the two was stored, if that one had not started.
    may_differ = existing.seq != game.seq and min(existing, game, key=attrgetter("seq")).status == "waiting"
    same_game = existing.created == game.created if may_differ else existing.config == game.config
    if not same_game or await _first_updates(target, game.code, in_both) != updates[:in_both]:
        return Outcome.DIFFERENT
    if existing.seq >= game.seq:
        return Outcome.ALREADY_THERE
    await target.extend(game, updates[in_both:])
    return Outcome.COPIED


async def _copy_club(club_id: str, source: SqliteStore, target: "PostgresStore") -> Outcome:
    try:
        row = await source.clubs.with_id(club_id)
        club = TypeAdapter(StoredClub).validate_python(row and asdict(row))
        results = TypeAdapter(list[NumberedResult]).validate_python(
            await source.clubs.results(club_id, 0, club.results)
        )
    except (ValidationError, Unavailable):
        return Outcome.DAMAGED
    try:
        return await _merge_club(club, results, target)
    except Conflict:  # A server there has just written to it.
        return Outcome.DIFFERENT


async def _merge_club(club: StoredClub, results: list[NumberedResult], target: "PostgresStore") -> Outcome:
    if not (existing := await target.clubs.with_id(club.id)):
        await target.clubs.create(existing := replace(club, version=-1, results=0))
    in_both = await target.clubs.results(club.id, 0, min(club.results, existing.results))
    same_results = [each.document for each in in_both] == [each.document for each in results[: len(in_both)]]
    if not same_results or (existing.version == club.version and existing.document != club.document):
        return Outcome.DIFFERENT
    if existing.version >= club.version and existing.results >= club.results:
        return Outcome.ALREADY_THERE
    if existing.version > club.version or existing.results > club.results:
        return Outcome.DIFFERENT
    await target.extend_club(existing, club, results[len(in_both) :])
    return Outcome.COPIED


@asynccontextmanager
async def _snapshot(path: Path) -> AsyncIterator[SqliteStore]:
    """Opens a temporary copy of the file, since opening the original would migrate it, and it may be in use."""
    with TemporaryDirectory(prefix="minipoly-") as folder:
        duplicate = Path(folder, "games.db")
        try:
            back_up(path, duplicate)
            store = SqliteStore(duplicate)
        except CannotOpen as error:
            sentence = str(error).replace(f" to {duplicate}", "").replace(str(duplicate), str(path))
            raise CannotOpen(sentence.replace(" with --database", "")) from None
        try:
            yield store
        finally:
            await store.close()
