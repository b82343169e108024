"""The tables in PostgreSQL, all in the schema `minipoly`, and how they are brought up to date."""

from minipoly_server.storage.postgres import url as postgres_url
from minipoly_server.storage.postgres.pool import FAILURES, Connection, cause, connect
from minipoly_server.storage.store import CannotOpen

CONNECT_SECONDS = 5
MIGRATION_LOCK = int.from_bytes(b"minipoly")

# Entry n takes a database from version n to n + 1. Add to the end; a released entry never changes.
MIGRATIONS = (
    """
    CREATE TABLE minipoly.format (version integer NOT NULL);
    INSERT INTO minipoly.format VALUES (0);

    -- A move changes no indexed column, and the fill factor leaves room in its page, so it updates no index.
    CREATE TABLE minipoly.games (
        code text COLLATE "C" PRIMARY KEY, created float8 NOT NULL, public boolean NOT NULL,
        seq integer NOT NULL, status text NOT NULL, vacant boolean NOT NULL, updated float8 NOT NULL,
        state bytea NOT NULL) WITH (fillfactor = 70);
    CREATE INDEX public_games ON minipoly.games (created, code) WHERE public;
    CREATE INDEX public_games_by_status ON minipoly.games (status, created, code) WHERE public;
    CREATE INDEX vacant_games ON minipoly.games (code) WHERE vacant;

    CREATE TABLE minipoly.terms (
        code text COLLATE "C" PRIMARY KEY REFERENCES minipoly.games ON DELETE CASCADE,
        terms bytea NOT NULL, board bytea NOT NULL);
    CREATE TABLE minipoly.updates (
        code text COLLATE "C" REFERENCES minipoly.games ON DELETE CASCADE, seq integer, body bytea NOT NULL,
        PRIMARY KEY (code, seq));

    -- Who is connected to each server. Unlogged, since the servers write it again if a crash empties these tables.
    CREATE UNLOGGED TABLE minipoly.servers (id text PRIMARY KEY, expires timestamptz NOT NULL);
    CREATE UNLOGGED TABLE minipoly.attendance (
        code text COLLATE "C", server text REFERENCES minipoly.servers ON DELETE CASCADE,
        seats integer[] NOT NULL, spectators integer NOT NULL,
        PRIMARY KEY (code, server));
    """,
    """
    -- PostgreSQL refuses to update a table without a key once it is published for replication.
    ALTER TABLE minipoly.format ADD PRIMARY KEY (version);
    CREATE TABLE minipoly.settings (name text PRIMARY KEY, value text NOT NULL);

    -- The only two tables that hold visitors' addresses.
    CREATE TABLE minipoly.creators (
        code text COLLATE "C" PRIMARY KEY REFERENCES minipoly.games ON DELETE CASCADE,
        address text NOT NULL, created float8 NOT NULL);
    CREATE TABLE minipoly.blocks (network text PRIMARY KEY, until float8 NOT NULL);

    CREATE TABLE minipoly.clubs (
        id text PRIMARY KEY, code text NOT NULL UNIQUE, version integer NOT NULL, results integer NOT NULL,
        document bytea NOT NULL);
    -- The games that have yet to bring their club a result.
    CREATE TABLE minipoly.club_games (
        code text COLLATE "C" PRIMARY KEY REFERENCES minipoly.games ON DELETE CASCADE, club text NOT NULL);
    CREATE INDEX games_by_club ON minipoly.club_games (club);
    CREATE TABLE minipoly.club_results (
        club text REFERENCES minipoly.clubs ON DELETE CASCADE, number integer,
        game text COLLATE "C" NOT NULL, created float8 NOT NULL, document bytea NOT NULL,
        PRIMARY KEY (club, number), UNIQUE (game, created));
    -- Only a cache: a row that is missing is worked out again from the results.
    CREATE TABLE minipoly.club_tallies (
        club text REFERENCES minipoly.clubs ON DELETE CASCADE, season integer, kind text,
        revision integer NOT NULL, through integer NOT NULL, document bytea NOT NULL,
        PRIMARY KEY (club, season, kind));
    """,
)
VERSION = len(MIGRATIONS)


async def prepare(url: str, *, upgrade: bool = True) -> None:
    """Creates or migrates the schema, under a lock in case several servers start together. Raises CannotOpen."""
    location = postgres_url.location(url)
    try:
        connection = await connect(url, "migration", CONNECT_SECONDS)
        try:
            await connection.execute("SELECT pg_advisory_lock($1)", MIGRATION_LOCK)  # Held until we disconnect.
            async with connection.transaction():
                if not upgrade and await _version(connection) < VERSION:
                    raise CannotOpen(f"No server of this version has used the database at {location}; start one first.")
                await _migrate(connection, location)
        finally:
            connection.terminate()
    except FAILURES as error:
        raise CannotOpen(f"Cannot use PostgreSQL at {location}: {cause(error)}.") from None
    except (ValueError, OverflowError, IndexError):  # From the driver's parser, whose message may quote the password.
        raise postgres_url.malformed() from None


async def _migrate(connection: Connection, location: str) -> None:
    version = await _version(connection)
    if version > VERSION:
        raise CannotOpen(
            f"The database at {location} is from a newer version of minipoly (format {version}, "
            f"and this one reads up to {VERSION}); upgrade minipoly to open it."
        )
    # IF NOT EXISTS would need the right to make schemas, even where an administrator has made ours.
    if not await connection.fetchval("SELECT to_regnamespace('minipoly')"):
        await connection.execute("CREATE SCHEMA minipoly")
    for migration in MIGRATIONS[version:]:
        await connection.execute(migration)
    await connection.execute("UPDATE minipoly.format SET version = $1", VERSION)  # Also proves that we may write.


async def _version(connection: Connection) -> int:
    if not await connection.fetchval("SELECT to_regclass('minipoly.format')"):
        return 0
    return int(await connection.fetchval("SELECT version FROM minipoly.format"))
