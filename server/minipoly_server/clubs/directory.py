"""Makes, finds and changes clubs. Nothing is kept in memory, so any server can serve any club."""

import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from minipoly_server.clubs import usual
from minipoly_server.clubs.club import Club, Season, read_club, write_club
from minipoly_server.costs.account import current_account
from minipoly_server.matches.hosting import hashed
from minipoly_server.rooms import refusals
from minipoly_server.storage.clubs import ClubStore, StoredClub
from minipoly_server.storage.store import Conflict
from minipoly_shared.codes import is_club_code, new_club_code, normal_code
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import msg

T = TypeVar("T")

MOST_ATTEMPTS = 100  # A change is tried again each time that another is stored first.

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Loaded:
    stored: StoredClub
    club: Club

    def results_of(self, season: int) -> tuple[int, int]:
        """The number of the last result before a season, and that of its own last."""
        ends = [*(each.after for each in self.club.seasons), self.stored.results]
        return ends[season - 1], ends[season]


async def create(store: ClubStore, name: str, token: str) -> StoredClub:
    described, request = await current_account().in_thread(usual.at_first)
    club = Club(
        name=name,
        organiser_hashes=[hashed(token)],
        seasons=[Season(round(time.time(), 3), after=0)],
        usual=described,
        usual_request=request,
    )
    stored = StoredClub(id=secrets.token_hex(8), code=new_club_code(), document=write_club(club))
    await store.create(stored)
    log.info("club %s: created", stored.id)
    return stored


async def find(store: ClubStore, typed_code: str) -> Loaded:
    code = normal_code(typed_code[:200])
    if not (is_club_code(code) and (stored := await store.with_code(code))):
        reason = msg("There is no club at that link. If it has been replaced, ask the organiser for the new one.")
        raise Refusal(ErrorCode.UNKNOWN_CLUB, reason)
    return Loaded(stored, read_club(stored.document))


async def every_club(store: ClubStore) -> list[Loaded]:
    """For whoever runs the server."""
    return [Loaded(each, read_club(each.document)) for key in await store.ids() if (each := await store.with_id(key))]


async def change(store: ClubStore, code: str, edit: Callable[[Loaded], T]) -> T:
    """Stores whatever `edit` does to the club, unless it raises. It is called again if another writer is first."""
    for _ in range(MOST_ATTEMPTS):
        loaded = await find(store, code)
        stored, before = loaded.stored, (loaded.stored.code, write_club(loaded.club))
        reply = await current_account().in_thread(edit, loaded)  # It may compare a name with hundreds.
        stored.document = write_club(loaded.club)
        with suppress(Conflict):
            if (stored.code, stored.document) != before:
                current_account().disk.charge(len(stored.document))
                await store.save(stored)
            return reply
    raise refusals.unavailable()
