"""What SQLite needs beyond the contract: one writer at a time, and commits that reach the disk."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from minipoly_server.storage.sqlite import schema
from minipoly_server.storage.sqlite.write_lock import WriteLock
from minipoly_server.storage.store import CannotOpen, Unavailable
from tests.storage.rows import change, game


async def test_nothing_writes_or_checkpoints_while_another_holds_the_write_lock(tmp_path, opened, monkeypatch):
    monkeypatch.setattr(schema, "BUSY_SECONDS", 0.01)
    file, alias = tmp_path / "games.db", tmp_path / "alias.db"
    store = await opened(file)
    await store.create(game())
    alias.symlink_to(file)
    with closing(WriteLock(alias, 0)) as lock, lock:
        operator = store.administration
        writes = [store.create(game("BBBBBB")), store.append(change()), operator.change_setting("chat", "off")]
        results = await asyncio.gather(*writes, store.erase_deleted_rows(), return_exceptions=True)
        assert [type(result) for result in results] == [Unavailable] * 4
        with pytest.raises(CannotOpen, match="locked"):
            await opened(file)
        assert await store.load("AAAAAA") == game()
    await store.append(change())


def test_a_commit_is_flushed_through_the_drives_cache(tmp_path):
    with closing(schema.connect(tmp_path / "games.db")) as database:
        assert [database.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")] == [(2,), (1,)]


async def test_a_backup_in_progress_does_not_fail_the_emptying_of_the_log(tmp_path, opened):
    store = await opened(tmp_path / "games.db")
    await store.create(game())
    with closing(sqlite3.connect(tmp_path / "games.db", isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM games")
        await store.erase_deleted_rows()
    await store.erase_deleted_rows()
    assert (tmp_path / "games.db-wal").stat().st_size == 0
