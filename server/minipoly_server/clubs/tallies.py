"""Keeps each season's figures stored, and brings them up to date when they are read.

Storing a result only appends it. A stored tally names the last result in it and the club's revision, so whichever
server reads it can tell what is missing, and two that work it out at once come to the same figures.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

import msgspec

from minipoly_server.clubs.club import Club
from minipoly_server.clubs.directory import Loaded
from minipoly_server.clubs.ratings import Scores, counted_seats
from minipoly_server.costs.account import current_account
from minipoly_server.matches.club import read_outcome
from minipoly_server.storage.clubs import ClubStore, NumberedResult, StoredTally
from minipoly_server.storage.store import Conflict, Unavailable

TallyT = TypeVar("TallyT", bound=Scores)

BATCH = 200  # Results in one turn on the thread for heavy work, which all addresses share.
LARGE_BYTES = 64 * 1024

# After a strike, every open page asks for the same figures. One works them out, and the others then find them stored.
_WORKING_OUT: WeakValueDictionary[tuple[str, int, str], asyncio.Lock] = WeakValueDictionary()


async def up_to_date(store: ClubStore, loaded: Loaded, season: int, kind: type[TallyT]) -> TallyT:
    account, club, (_, last) = current_account(), loaded.club, loaded.results_of(season)
    tally, through = await _stored(store, loaded, season, kind)
    if through >= last:
        return tally
    lock = _WORKING_OUT.setdefault((loaded.stored.id, season, kind.KIND), asyncio.Lock())
    is_second = lock.locked()
    async with lock:
        if is_second:
            tally, through = await _stored(store, loaded, season, kind)
        if through < last:
            async for results in batches(store, loaded, through, last):
                await account.in_thread(_add, tally, club, results)
            document = await account.in_thread(msgspec.json.encode, tally)
            account.disk.charge(len(document))
            with suppress(Unavailable, Conflict):  # The figures are right all the same.
                await store.save_tally(loaded.stored.id, season, kind.KIND, StoredTally(club.revision, last, document))
    return tally


async def _stored(store: ClubStore, loaded: Loaded, season: int, kind: type[TallyT]) -> tuple[TallyT, int]:
    """The figures so far, and the number of the last result in them."""
    stored = await store.tally(loaded.stored.id, season, kind.KIND)
    if not stored or stored.revision != loaded.club.revision:
        return kind(), loaded.results_of(season)[0]
    read, document = msgspec.json.Decoder(kind).decode, stored.document
    tally = await current_account().in_thread(read, document) if len(document) > LARGE_BYTES else read(document)
    return tally, stored.through


async def batches(store: ClubStore, loaded: Loaded, after: int, last: int) -> AsyncIterator[list[NumberedResult]]:
    for start in range(after, last, BATCH):
        yield await store.results(loaded.stored.id, start, min(start + BATCH, last))


def _add(tally: Scores, club: Club, results: list[NumberedResult]) -> None:
    for result in results:
        tally.add(counted_seats(club, result.number, read_outcome(result.document)))
