"""Publishes who is connected to this server, in rows that the other servers read.

All of a server's rows depend on its one lease. Renewing it costs the same however many there are, and when a server
dies its lease expires and its rows are deleted.
"""

import asyncio
from contextlib import suppress

from pydantic_core import to_json

from minipoly_server.storage.postgres.notifications import Notifier
from minipoly_server.storage.postgres.pool import Pool
from minipoly_server.storage.store import NOBODY, Conflict, Connected, Unavailable

LEASE_SECONDS = 5
RENEW_SECONDS = 1.5
BATCH_SECONDS = 0.1

_EXPIRY = f"now() + interval '{LEASE_SECONDS} seconds'"
_RENEW = f"UPDATE minipoly.servers SET expires = {_EXPIRY} WHERE id = $1 RETURNING id"
_NEW_LEASE = f"INSERT INTO minipoly.servers VALUES ($1, {_EXPIRY})"
_END_LEASES = """WITH ended AS (DELETE FROM minipoly.servers WHERE expires < now() OR id = $1 RETURNING id)
    SELECT DISTINCT code FROM minipoly.attendance WHERE server IN (SELECT id FROM ended)"""
_PUBLISH = """WITH emptied AS (DELETE FROM minipoly.attendance WHERE server = $1 AND code = ANY($2))
    INSERT INTO minipoly.attendance
    SELECT code, $1, seats, spectators FROM json_to_recordset($3) AS here (code text, seats int[], spectators int)
    ON CONFLICT (code, server) DO UPDATE SET seats = excluded.seats, spectators = excluded.spectators"""


class Presence:
    """`keep_publishing` must be running."""

    def __init__(self, pool: Pool, notifier: Notifier, server_id: str) -> None:
        self._pool = pool
        self._notifier = notifier
        self._server_id = server_id
        self._here: dict[str, Connected] = {}
        self._unpublished: set[str] = set()
        self._changed = asyncio.Event()

    def set_connected(self, code: str, here: Connected) -> None:
        if here == self._here.get(code, NOBODY):
            return
        if here == NOBODY:
            del self._here[code]
        else:
            self._here[code] = here
        self._unpublished.add(code)
        self._changed.set()

    async def keep_publishing(self) -> None:
        while True:
            self._changed.clear()
            with suppress(Unavailable, Conflict):  # A conflict means that the lease ran out just now.
                await self._renew()
                await self._publish()
                await self._end_leases()
            await asyncio.sleep(BATCH_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(RENEW_SECONDS):
                    await self._changed.wait()

    async def withdraw(self) -> None:
        await self._end_leases(also=self._server_id)

    async def _renew(self) -> None:
        if not await self._pool.rows(_RENEW, self._server_id):
            self._unpublished.update(self._here)  # Our rows were deleted with the expired lease.
            await self._pool.rows(_NEW_LEASE, self._server_id)

    async def _publish(self) -> None:
        codes, self._unpublished = self._unpublished, set()
        if not codes:
            return
        rows = [
            {"code": code, "seats": here.seats, "spectators": here.spectators}
            for code in codes
            if (here := self._here.get(code))
        ]
        try:
            await self._pool.rows(_PUBLISH, self._server_id, codes - self._here.keys(), to_json(rows).decode())
        except (Unavailable, Conflict):
            self._unpublished |= codes
            raise
        self._notifier.announce(codes)

    async def _end_leases(self, also: str | None = None) -> None:
        """Deletes expired leases and that of the server `also`, with their rows."""
        if codes := [code for (code,) in await self._pool.rows(_END_LEASES, also)]:
            self._notifier.announce(codes)
            self._notifier.mark_changed(codes)
