"""Opens a SQLite file, and brings its schema up to date."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from minipoly_server.storage.sqlite.write_lock import WriteLock
from minipoly_server.storage.store import CannotOpen

APPLICATION_ID = int.from_bytes(b"MPLY")
BUSY_SECONDS = 2
CACHED_STATEMENTS = 256  # A group commit uses two statements for each size of group.
CHECKPOINT_PAGES = 4000  # 16 MB of log. Busy games rewrite the same pages, so rarer checkpoints copy fewer.
KEPT_LOG_BYTES = 20 * 1024 * 1024  # A log that has grown beyond this is cut back after a checkpoint.

# Entry n takes a database from version n to n + 1. Add to the end; a released entry never changes.
MIGRATIONS = (
    (
        """CREATE TABLE games (
            code TEXT PRIMARY KEY, created REAL NOT NULL, public INTEGER NOT NULL,
            seq INTEGER NOT NULL, status TEXT NOT NULL, vacant INTEGER NOT NULL, updated REAL NOT NULL,
            state BLOB NOT NULL)""",
        # Kept out of `games`, since SQLite rewrites a whole row to change any of it.
        """CREATE TABLE terms (
            code TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, terms BLOB NOT NULL, board BLOB NOT NULL)""",
        """CREATE TABLE updates (
            code TEXT NOT NULL REFERENCES games ON DELETE CASCADE, seq INTEGER NOT NULL, body BLOB NOT NULL,
            PRIMARY KEY (code, seq))""",
        "CREATE TABLE probe (id INTEGER PRIMARY KEY, filler BLOB)",  # Written only to see if writing works again.
        "CREATE INDEX public_games ON games (created, code) WHERE public",
        "CREATE INDEX public_games_by_status ON games (status, created, code) WHERE public",
        "CREATE INDEX vacant_games ON games (updated) WHERE vacant",
    ),
    (
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        # The only two tables that hold visitors' addresses.
        """CREATE TABLE creators (
            code TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, address TEXT NOT NULL, created REAL NOT NULL)""",
        "CREATE TABLE blocks (network TEXT PRIMARY KEY, until REAL NOT NULL)",
        """CREATE TABLE clubs (
            id TEXT PRIMARY KEY, code TEXT NOT NULL UNIQUE, version INTEGER NOT NULL, results INTEGER NOT NULL,
            document BLOB NOT NULL)""",
        # The games that have yet to bring their club a result.
        "CREATE TABLE club_games (code TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, club TEXT NOT NULL)",
        "CREATE INDEX games_by_club ON club_games (club)",
        """CREATE TABLE club_results (
            club TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE, number INTEGER NOT NULL,
            game TEXT NOT NULL, created REAL NOT NULL, document BLOB NOT NULL,
            PRIMARY KEY (club, number), UNIQUE (game, created))""",
        # Only a cache: a row that is missing is worked out again from the results.
        """CREATE TABLE club_tallies (
            club TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE, season INTEGER NOT NULL, kind TEXT NOT NULL,
            revision INTEGER NOT NULL, through INTEGER NOT NULL, document BLOB NOT NULL,
            PRIMARY KEY (club, season, kind))""",
    ),
)
VERSION = len(MIGRATIONS)


def connect(path: Path) -> sqlite3.Connection:
    """A connection to an up-to-date database, which is created if it is missing. Raises CannotOpen."""
    if sqlite3.sqlite_version_info < (3, 33):
        raise CannotOpen(f"minipoly needs SQLite 3.33 or later, and this Python has {sqlite3.sqlite_version}.")
    if str(path) in (".", ":memory:"):
        raise CannotOpen("The database must be a file, so that no game is lost; give its name.")
    try:
        path = path.expanduser()
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            os.close(os.open(path, os.O_CREAT, 0o600))  # It holds the dice secrets of running games.
        database = sqlite3.connect(
            path,
            timeout=BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=CACHED_STATEMENTS,
        )
    except (OSError, RuntimeError, sqlite3.Error) as error:
        raise _cannot_use(path, error) from None
    try:
        _prepare(database, path)
    except BaseException as error:
        database.close()
        if isinstance(error, OSError | sqlite3.Error):
            raise _cannot_use(path, error) from None
        raise
    return database


def check_is_current(path: Path) -> None:
    """Raises CannotOpen unless the file exists and needs no migration."""
    if not path.is_file():
        raise CannotOpen(f"There is no database at {path}; give the server's with --database.")
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as database:
            version = _version(database, path)
    except sqlite3.Error as error:
        raise _cannot_use(path, error) from None
    if version < VERSION:
        raise CannotOpen(f"No server of this version has used the database {path}; start one first.")


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    _version(database, path)  # Refuses another program's file before anything is written to it.
    database.execute("PRAGMA synchronous = FULL")
    database.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync leaves the data in the drive's cache.
    database.execute("PRAGMA secure_delete = ON")  # So that a forgotten address does not stay in the file.
    database.execute(f"PRAGMA journal_size_limit = {KEPT_LOG_BYTES}")
    database.execute("PRAGMA foreign_keys = ON")
    database.execute(f"PRAGMA wal_autocheckpoint = {CHECKPOINT_PAGES}")
    with closing(WriteLock(path, BUSY_SECONDS)) as lock, lock, database:
        _use_write_ahead_log(database)
        database.execute("BEGIN IMMEDIATE")
        for migration in MIGRATIONS[_version(database, path) :]:
            for statement in migration:
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {VERSION}")
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute("PRAGMA temp_store = MEMORY")  # Keeps the journal of each multi-row statement off the disk.


def _version(database: sqlite3.Connection, path: Path) -> int:
    owner, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or tables):
        raise CannotOpen(f"{path} is another program's database, and is left as it is.")
    if version > VERSION:
        raise CannotOpen(
            f"The database {path} is from a newer version of minipoly (format {version}, "
            f"and this one reads up to {VERSION}); upgrade minipoly to open it."
        )
    return int(version)


def _use_write_ahead_log(database: sqlite3.Connection) -> None:
    """Retries, since SQLite's busy timeout does not cover this pragma, and another server may be reading the file."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _cannot_use(path: Path, error: Exception) -> CannotOpen:
    return CannotOpen(f"Cannot use the database {path}: {getattr(error, 'strerror', None) or str(error).rstrip('.')}.")
