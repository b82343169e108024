"""A running server's background work: following the operator's policy, deleting what has expired, and packing games."""

import asyncio
import logging
import time
from contextlib import suppress

from minipoly_server.costs.ledger import Ledger
from minipoly_server.storage.administration import Administration
from minipoly_server.storage.packing import pack
from minipoly_server.storage.store import Store, Unavailable

DAY = 24 * 3600
VACANT_SECONDS = DAY
CREATOR_SECONDS = 7 * DAY  # The longest that the address which made a game is kept.
PURGE_EVERY_SECONDS = 3600
POLICY_EVERY_SECONDS = 1
PACK_AFTER_SECONDS = 600  # By then the players have fetched the record, and stopped chatting.

log = logging.getLogger(__name__)


async def follow_policy(administration: Administration, ledger: Ledger) -> None:
    """Runs for ever. While the database is away, the last policy stands."""
    while True:
        await asyncio.sleep(POLICY_EVERY_SECONDS)
        ledger.forget_idle_addresses()
        try:
            with suppress(Unavailable):
                ledger.follow(await administration.policy())
        except Exception:
            log.exception("fault while reading the operator's settings")


async def forget_old_addresses(administration: Administration) -> None:
    """Includes those that would be too old by the next round."""
    await administration.forget_addresses(time.time() - CREATOR_SECONDS + PURGE_EVERY_SECONDS)


async def delete_expired(administration: Administration, keep_days: float | None) -> None:
    """Runs for ever, deleting old addresses, games that nobody joined and, with `keep_days`, any idle for so long."""
    while True:
        now = time.time()
        try:
            await forget_old_addresses(administration)
            async for code in administration.purge(now - VACANT_SECONDS, now - keep_days * DAY if keep_days else None):
                log.info("game %s: expired", code)
        except Unavailable as error:
            log.warning("expired games are kept for now, since the database is unavailable: %s", error)
        except Exception:
            log.exception("fault while deleting expired games")
        await asyncio.sleep(now + PURGE_EVERY_SECONDS - time.time())


async def pack_finished_games(store: Store) -> None:
    """Runs for ever. Its first round reaches all that was stored before this server started."""
    done_until = 0.0
    while True:
        until = time.time() - PACK_AFTER_SECONDS
        try:
            async for code, seq in store.administration.unpacked(done_until, until):
                await _pack_at_leisure(store, code, seq)
            done_until = until
        except Unavailable as error:
            log.warning("finished games are not packed for now, since the database is unavailable: %s", error)
        except Exception:
            log.exception("fault while packing finished games")
        await asyncio.sleep(PACK_AFTER_SECONDS)


async def _pack_at_leisure(store: Store, code: str, seq: int) -> None:
    """Rests for as long as it took, so that a backlog leaves room for the games being played."""
    began = time.monotonic()
    try:
        await pack(store, code, seq)
    except Unavailable:
        raise
    except Exception:
        log.warning("game %s: unreadable, so not packed", code)
    await asyncio.sleep(time.monotonic() - began)
