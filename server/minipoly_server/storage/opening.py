"""Turns the value of `--database` into a store."""

from pathlib import Path

from minipoly_server.storage.sqlite import SqliteStore
from minipoly_server.storage.store import Store


async def open_store(database: str) -> Store:
    """Raises CannotOpen."""
    return SqliteStore(Path(database))
