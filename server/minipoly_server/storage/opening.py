"""Turns the value of `--database` into a store."""

import importlib.util
import re
from pathlib import Path
from typing import TYPE_CHECKING

from minipoly_server.storage.postgres import url as postgres_url
from minipoly_server.storage.sqlite.store import SqliteStore
from minipoly_server.storage.store import CannotOpen, Store

if TYPE_CHECKING:
    from minipoly_server.storage.postgres.store import PostgresStore

TIMEOUT_SECONDS = 3  # For each call to PostgreSQL.

_LOOKS_LIKE_AN_ADDRESS = re.compile(
    r"""  \w\w://                       # Any URL. A single letter is a Windows drive.
        | ^\W*postgres(ql)?(:|//)       # A mistyped PostgreSQL URL.
        | ^[^/\\:]{2,}:.*@              # USER:PASSWORD@HOST, without a scheme.
        | \b(host|dbname|password)\s*=  # PostgreSQL's keyword=value notation.
    """,
    re.IGNORECASE | re.VERBOSE,
)


def is_file_name(database: str) -> bool:
    """False for anything like a database address. That may contain a password: never echo it or use it as a path."""
    return not _LOOKS_LIKE_AN_ADDRESS.search(database)


async def open_store(database: str, *, upgrade: bool = True) -> Store:
    """Opens a SQLite path or a PostgreSQL URL. Raises CannotOpen.

    Without `upgrade` the database is neither created nor migrated, since an older server may be using it.
    """
    if is_file_name(database):
        return SqliteStore(Path(database), upgrade=upgrade)
    if not postgres_url.has_scheme(database):
        raise CannotOpen(f"The database must be the path of a SQLite file, or a URL like {postgres_url.EXAMPLE}.")
    return await open_postgres(database, upgrade=upgrade)


async def open_postgres(url: str, call_seconds: float = TIMEOUT_SECONDS, *, upgrade: bool = True) -> "PostgresStore":
    """Imports the engine only now, since its driver is optional. Raises CannotOpen."""
    if importlib.util.find_spec("asyncpg") is None:
        raise CannotOpen("PostgreSQL needs the package asyncpg: install minipoly with its `postgres` extra.")
    from minipoly_server.storage.postgres.store import PostgresStore

    return await PostgresStore.open(url.strip(), call_seconds, upgrade=upgrade)
