"""Turns the value of `--database` into a store."""

import importlib.util
import re
from pathlib import Path
from typing import TYPE_CHECKING

from minipoly_server.storage import postgres_url
from minipoly_server.storage.sqlite import SqliteStore
from minipoly_server.storage.store import CannotOpen, Store

if TYPE_CHECKING:
    from minipoly_server.storage.postgres import PostgresStore

PATIENCE = 3  # Seconds for each call to PostgreSQL.

_MEANT_AS_ADDRESS = re.compile(
    r"""  \w\w://                       # Any URL. A single letter is a Windows drive.
        | ^\W*postgres(ql)?(:|//)       # Ours, mistyped.
        | ^[^/\\:]{2,}:.*@              # Ours, without its scheme.
        | \b(host|dbname|password)\s*=  # PostgreSQL's other notation.
    """,
    re.IGNORECASE | re.VERBOSE,
)


def is_file_name(database: str) -> bool:
    """What is not may hold a password, so it is never shown and never made into a file."""
    return not _MEANT_AS_ADDRESS.search(database)


async def open_store(database: str) -> Store:
    """Raises CannotOpen."""
    if is_file_name(database):
        return SqliteStore(Path(database))
    if not postgres_url.has_scheme(database):
        raise CannotOpen(f"The database must be the path of a SQLite file, or a URL like {postgres_url.EXAMPLE}.")
    return await open_postgres(database)


async def open_postgres(url: str, patience: float = PATIENCE) -> "PostgresStore":
    """Raises CannotOpen."""
    if importlib.util.find_spec("asyncpg") is None:
        raise CannotOpen("PostgreSQL needs the package asyncpg: install minipoly with its `postgres` extra.")
    from minipoly_server.storage.postgres import PostgresStore

    return await PostgresStore.open(url.strip(), patience)
