"""A consistent copy of a SQLite database, which may be in use."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from minipoly_server.storage.sqlite.schema import APPLICATION_ID
from minipoly_server.storage.store import CannotOpen


def back_up(database: Path, copy: Path) -> None:
    """Copies all but visitors' addresses to a new file. On failure it removes the copy, and raises CannotOpen."""
    if not database.is_file():
        raise CannotOpen(f"There is no database at {database}.")
    if copy.exists():
        raise CannotOpen(f"{copy} already exists; choose a new name for the backup.")
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(copy, os.O_CREAT | os.O_EXCL, 0o600))
        try:
            with closing(sqlite3.connect(database)) as source:
                source.execute("VACUUM INTO ?", (str(copy),))
            _remove_addresses(copy)
        except BaseException:
            copy.unlink()
            raise
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(f"Cannot copy {database} to {copy}: {getattr(error, 'strerror', None) or error}.") from None


def _remove_addresses(copy: Path) -> None:
    """A backup may be kept for longer than addresses may."""
    with closing(sqlite3.connect(copy, isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete = ON")
        if database.execute("SELECT * FROM pragma_application_id").fetchone() == (APPLICATION_ID,):
            query = "SELECT name FROM sqlite_master WHERE name IN ('creators', 'blocks')"  # Version 1 has neither.
            for (table,) in database.execute(query).fetchall():
                database.execute(f"DELETE FROM {table}")
