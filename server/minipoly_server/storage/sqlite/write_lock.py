"""Lets one connection at a time, in any process, write or checkpoint a SQLite file.

SQLite's own locks let one connection checkpoint while another writes, and before version 3.51.3 that can corrupt the
file (https://sqlite.org/wal.html#walresetbug). A checkpoint is part of a commit, so a lock round each commit rules
it out. The lock is a transaction on a second, empty database: that works on every system, and a crash releases it.
"""

import sqlite3
from pathlib import Path


class WriteLock:
    def __init__(self, database: Path, timeout: float) -> None:
        """Entering it raises sqlite3.OperationalError after `timeout` seconds."""
        path = Path(f"{database.resolve()}-lock")
        if not path.exists():  # Closing any handle to a file would release this process's locks on it.
            path.touch(0o600)
        self._file = sqlite3.connect(path, timeout=timeout, isolation_level=None, check_same_thread=False)
        self._file.execute("PRAGMA journal_mode = MEMORY")

    def __enter__(self) -> None:
        self._file.execute("BEGIN IMMEDIATE")

    def __exit__(self, *_: object) -> None:
        self._file.rollback()

    def close(self) -> None:
        self._file.close()
