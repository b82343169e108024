"""The operator's tables, and deleting games, in SQL that both engines understand."""

import ipaddress
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from minipoly_server.costs.policy import Network, Policy
from minipoly_server.storage.compression import BLOCK

LIST_BATCH = 500
DELETE_BATCH = 100  # Updates in one transaction. It is small because moves wait while a deletion runs.

Setting = Literal["chat", "public_list", "key_hash"]


class Database(Protocol):
    """Runs one statement, written as for PostgreSQL, as a transaction of its own."""

    async def read(self, query: str, *values: object) -> list[Any]: ...

    async def write(self, statement: str, *values: object) -> None: ...

    def announce(self, code: str) -> None:
        """Tells other servers that a game has changed."""

    async def erase_deleted_rows(self) -> None:
        """Removes what the engine still keeps of deleted rows, as far as it can."""


@dataclass(frozen=True, slots=True)
class Listed:
    code: str
    creator: str | None


class Administration:
    """Any method may raise Unavailable."""

    def __init__(self, database: Database) -> None:
        self._database = database

    # The policy.

    async def policy(self) -> Policy:
        settings = await self.settings()
        return Policy(
            chat=settings.get("chat") != "off",
            public_list=settings.get("public_list") != "off",
            key_hash=settings.get("key_hash") or None,
            blocked=tuple(await self.blocks()),
        )

    async def settings(self) -> dict[Setting, str]:
        return dict(await self._database.read("SELECT name, value FROM minipoly.settings"))

    async def change_setting(self, name: Setting, value: str) -> None:
        statement = "INSERT INTO minipoly.settings VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2"
        await self._database.write(statement, name, value)

    # Addresses.

    async def blocks(self) -> dict[Network, float]:
        """Each blocked network, and when its block ends."""
        query = "SELECT network, until FROM minipoly.blocks WHERE until > $1 ORDER BY network"
        return {ipaddress.ip_network(network): end for network, end in await self._database.read(query, time.time())}

    async def block(self, network: Network, until: float) -> None:
        statement = "INSERT INTO minipoly.blocks VALUES ($1, $2) ON CONFLICT (network) DO UPDATE SET until = $2"
        await self._database.write(statement, str(network), until)

    async def unblock(self, network: Network) -> None:
        await self._database.write("DELETE FROM minipoly.blocks WHERE network = $1", str(network))
        await self._database.erase_deleted_rows()

    async def creator(self, code: str) -> str | None:
        rows = await self._database.read("SELECT address FROM minipoly.creators WHERE code = $1", code)
        return rows[0][0] if rows else None

    async def forget_addresses(self, created_before: float) -> None:
        """Forgets who made the games created before then, and the blocks that have ended."""
        await self._database.write("DELETE FROM minipoly.creators WHERE created < $1", created_before)
        await self._database.write("DELETE FROM minipoly.blocks WHERE until <= $1", time.time())
        await self._database.erase_deleted_rows()

    # Games.

    async def games(self, limit: int, status: str | None = None, creator: str | None = None) -> list[Listed]:
        """Private ones too, the newest first."""
        query = """SELECT code, address FROM minipoly.games LEFT JOIN minipoly.creators USING (code)
            WHERE seq >= 0 AND $1 IN ('', status) AND $2 IN ('', address) ORDER BY games.created DESC LIMIT $3"""
        return [Listed(*row) for row in await self._database.read(query, status or "", creator or "", limit)]

    async def unpacked(self, updated_after: float, updated_before: float) -> AsyncIterator[tuple[str, int]]:
        """The code and `seq` of each finished game from that time whose last update is not in a block."""
        query = """SELECT code, seq, (SELECT substr(body, 1, 1) FROM minipoly.updates
                WHERE updates.code = games.code AND updates.seq = games.seq) FROM minipoly.games
            WHERE code > $1 AND status = 'finished' AND seq > 0 AND updated > $2 AND updated <= $3
            ORDER BY code LIMIT $4"""
        code = ""
        while rows := await self._database.read(query, code, updated_after, updated_before, LIST_BATCH):
            for code, seq, form in rows:
                if form != BLOCK:
                    yield code, seq

    async def pack_terms(self, code: str, config: bytes, packed_config: bytes, packed_board: bytes) -> None:
        """Does nothing unless the game still has that `config`, unpacked."""
        statement = "UPDATE minipoly.terms SET terms = $3, board = $4 WHERE code = $1 AND terms = $2"
        await self._database.write(statement, code, config, packed_config, packed_board)

    async def purge(self, vacant_before: float, any_before: float | None) -> AsyncIterator[str]:
        """Deletes vacant games last updated before `vacant_before`, and all before `any_before`. Yields the codes."""
        for condition, before in (("vacant", vacant_before), ("true", any_before)):
            query = f"SELECT code FROM minipoly.games WHERE {condition} AND updated < $1"
            for (code,) in [] if before is None else await self._database.read(query, before):
                if await self._delete(code, f"{condition} AND updated < $2", before):  # It may have been played since.
                    yield code

    async def delete(self, code: str) -> bool:
        """Returns False if there is no such game."""
        return await self._delete(code, "true")

    async def _delete(self, code: str, condition: str, *values: object) -> bool:
        """A `seq` of -1 hides the game and refuses its writes at once. Its updates then go a batch at a time.

        It is also marked as long vacant, so that if this is interrupted the next purge finishes it.
        """
        database = self._database
        hide = "UPDATE minipoly.games SET seq = -1, public = false, vacant = true, updated = 0 WHERE code = $1"
        await database.write(f"{hide} AND {condition}", code, *values)
        query = "SELECT (SELECT max(seq) FROM minipoly.updates WHERE code = $1) FROM minipoly.games"
        hidden = await database.read(f"{query} WHERE code = $1 AND seq < 0", code)
        if not hidden:
            return False
        database.announce(code)
        still_hidden = "code = (SELECT code FROM minipoly.games WHERE code = $1 AND seq < 0)"
        for kept in range((hidden[0][0] or 0) - DELETE_BATCH, 0, -DELETE_BATCH):
            await database.write(f"DELETE FROM minipoly.updates WHERE {still_hidden} AND seq > $2", code, kept)
        await database.write("DELETE FROM minipoly.games WHERE code = $1 AND seq < 0", code)
        return True
