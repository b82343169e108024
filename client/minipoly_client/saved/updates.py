"""A record's updates, kept in a temporary file so that a long game takes no more memory than a short one."""

import json
import pickle
import sqlite3
import weakref
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache, partial

from minipoly_client.errors import ClientError
from minipoly_client.text import tr
from minipoly_shared.messages import Update

RECENT = 64  # So many stay in memory, since a replay looks at the neighbours of each.


class Updates:
    """Is indexed and iterated like a list. Each is kept both as it came and as it was read, which is slow to repeat."""

    def __init__(self) -> None:
        # With no name, SQLite keeps what outgrows its cache in a private file that cannot outlive this process.
        self._database = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._database.close)
        self._database.execute("CREATE TABLE updates (at INTEGER PRIMARY KEY, pickled BLOB, json TEXT)")
        self._count = 0
        self._read = lru_cache(RECENT)(partial(_read, self._database))

    def append(self, update: Update, as_sent: object) -> None:
        row = self._count, pickle.dumps(update), json.dumps(as_sent, separators=(",", ":"))
        try:
            self._database.execute("INSERT INTO updates VALUES (?, ?, ?)", row)
        except sqlite3.OperationalError as error:
            raise ClientError(tr("Cannot keep the record in a temporary file: {cause}.", cause=str(error))) from None
        self._count += 1

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, at: int) -> Update:
        return self._read(range(self._count)[at])

    def __iter__(self) -> Iterator[Update]:
        return (self[at] for at in range(self._count))

    def index_of(self, seq: int) -> int:
        """Of the update with that number. In a record with gaps it is the next, or else the last."""
        return min(bisect_left(self, seq, key=lambda update: update.seq), self._count - 1)

    def as_sent(self) -> Iterator[str]:
        """Each as one line of JSON, with whatever a later server adds."""
        return (line for (line,) in self._database.execute("SELECT json FROM updates ORDER BY at"))


def _read(database: sqlite3.Connection, at: int) -> Update:
    update: Update = pickle.loads(database.execute("SELECT pickled FROM updates WHERE at = ?", [at]).fetchone()[0])
    return update
