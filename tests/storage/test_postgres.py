"""What only the PostgreSQL store does: its schema, news, presence and outages."""

import asyncio
from contextlib import suppress

import asyncpg
import pytest

from minipoly_server.storage.opening import open_store
from minipoly_server.storage.postgres import notifications, schema
from minipoly_server.storage.store import NOBODY, CannotOpen, Conflict, Connected, Unavailable
from tests.storage.rows import change, game, purged, update
from tests.support.paths import SAMPLES
from tests.support.waiting import PATIENCE, until


@pytest.fixture
def no_polls(monkeypatch):
    monkeypatch.setattr(notifications, "POLL_SECONDS", 10 * PATIENCE)


async def changes(store):
    return await asyncio.wait_for(store.wait_for_changes(), PATIENCE)


async def sees(store, connected):
    async def is_seen():
        with suppress(Unavailable):
            return (await store.summaries(["AAAAAA"]))["AAAAAA"].elsewhere == connected

    await until(is_seen)


async def recovery(store):
    async def is_healthy():
        with suppress(Unavailable):
            return await store.check() is None

    await until(is_healthy)


async def assert_every_call_is_unavailable(store):
    calls = [
        *(store.create(game("BBBBBB")), store.append(change(seq=2, rematch=game("CCCCCC"))), purged(store, 0, 0)),
        *(store.load("AAAAAA"), store.updates("AAAAAA", 0, 1), store.public_games(None, (0, ""), 1)),
        *(store.summaries(["AAAAAA"]), store.check()),
    ]
    results = await asyncio.wait_for(asyncio.gather(*calls, return_exceptions=True), PATIENCE)
    assert [type(result) for result in results] == [Unavailable] * len(calls)


async def test_servers_that_start_together_make_the_schema_once(postgres, postgres_url, opened):
    await asyncio.gather(*(opened(postgres_url) for _ in range(5)))
    assert postgres.sql(postgres_url, "TABLE minipoly.format") == [str(schema.VERSION)]


def add_migration(monkeypatch, script):
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, script))
    monkeypatch.setattr(schema, "VERSION", schema.VERSION + 1)


async def test_servers_that_start_together_migrate_once_and_keep_the_games(postgres_url, opened, monkeypatch):
    await (await opened(postgres_url)).create(game())
    add_migration(monkeypatch, "ALTER TABLE minipoly.games ADD later text; SELECT pg_sleep(0.2)")
    for store in await asyncio.gather(*(opened(postgres_url) for _ in range(3))):
        await store.check()
        assert await store.load("AAAAAA") == game()


async def test_a_migration_that_fails_leaves_nothing_behind(postgres, postgres_url, monkeypatch):
    add_migration(monkeypatch, "SELECT 1 / 0")
    with pytest.raises(CannotOpen, match="division by zero"):
        await open_store(postgres_url)
    assert postgres.sql(postgres_url, "SELECT to_regnamespace('minipoly') IS NULL") == ["t"]


async def test_a_newer_schema_is_refused_and_makes_a_running_server_unhealthy(postgres, postgres_url, opened):
    running = await opened(postgres_url)
    postgres.sql(postgres_url, "UPDATE minipoly.format SET version = 99")
    with pytest.raises(CannotOpen, match=r"newer version of minipoly \(format 99"):
        await open_store(postgres_url)
    with pytest.raises(Unavailable, match="format 99"):
        await running.check()
    assert postgres.sql(postgres_url, "TABLE minipoly.format") == ["99"]


@pytest.mark.parametrize("sample", [None, "postgres-1.sql"])
async def test_a_database_that_is_published_for_replication_works(postgres, opened, sample):
    url = postgres.new_database()
    if sample:
        postgres.sql(url, (SAMPLES / sample).read_text(encoding="utf-8"))
    postgres.sql(url, "CREATE PUBLICATION everything FOR ALL TABLES")
    store = await opened(url)
    await store.create(game(creator="203.0.113.1"))
    await store.append(change())
    assert await store.administration.delete("AAAAAA")
    keyless = """SELECT relname FROM pg_class WHERE relnamespace = 'minipoly'::regnamespace AND relkind = 'r'
        AND oid NOT IN (SELECT indrelid FROM pg_index WHERE indisprimary)"""
    assert postgres.sql(url, keyless) == []


async def test_another_programs_tables_are_left_alone(postgres, postgres_url, opened):
    postgres.sql(postgres_url, "CREATE TABLE public.games AS SELECT 'chess'")
    await (await opened(postgres_url)).create(game())
    assert postgres.sql(postgres_url, "TABLE public.games") == ["chess"]


async def test_a_read_only_database_is_refused(postgres_url):
    with pytest.raises(CannotOpen, match="read-only"):
        await open_store(f"{postgres_url}?default_transaction_read_only=on")


async def test_commits_wait_for_the_disk_even_where_the_default_is_not_to(postgres, postgres_url, opened):
    store = await opened(f"{postgres_url}?synchronous_commit=off")
    postgres.sql(postgres_url, "ALTER TABLE minipoly.games ADD CHECK (current_setting('synchronous_commit') = 'on')")
    await store.create(game())
    assert await store.load("AAAAAA") == game()


async def test_an_update_that_would_leave_a_gap_is_a_conflict(postgres_url, opened):
    store = await opened(postgres_url)
    await store.create(game())
    with pytest.raises(Conflict):
        await store.append(change(seq=2))
    assert await store.load("AAAAAA") == game()


async def test_a_change_that_cannot_be_stored_fails_alone(postgres_url, opened):
    store = await opened(postgres_url)
    await store.create(game())
    bad, good = store.append(change("BAD\0")), store.append(change())
    failure, success = await asyncio.gather(bad, good, return_exceptions=True)
    assert isinstance(failure, asyncpg.DataError)
    assert success is None


async def test_news_names_the_games_of_other_servers_however_many(postgres, postgres_url, opened, no_polls):
    writer, reader = await opened(postgres_url), await opened(postgres_url)
    assert await changes(reader) is None  # It has begun to listen.
    await reader.create(game("OWNOWN"))
    await reader.append(change("OWNOWN"))
    postgres.sql(
        postgres_url,
        """INSERT INTO minipoly.games SELECT n, 0, false, 0, 'waiting', true, 0, ''
            FROM generate_series(100000, 101499) AS n""",
    )
    codes, heard = {str(number) for number in range(100_000, 101_500)}, set()
    await asyncio.gather(*(writer.append(change(code)) for code in codes))
    while not codes <= heard:
        heard |= await changes(reader)
    assert heard == codes


async def test_a_cut_listener_comes_back_and_asks_for_a_look_at_every_game(postgres, postgres_url, opened, no_polls):
    reader = await opened(postgres_url)
    assert await changes(reader) is None
    assert postgres.cut_listeners()
    assert await changes(reader) is None
    writer = await opened(postgres_url)
    await writer.create(game())
    await writer.append(change())
    assert await changes(reader) == {"AAAAAA"}


async def test_the_slow_poll_comes_even_while_there_is_other_news(postgres_url, opened, monkeypatch):
    monkeypatch.setattr(notifications, "POLL_SECONDS", 0.3)
    writer, reader = await opened(postgres_url), await opened(postgres_url)
    await writer.create(game())
    seq, polls = 0, 0
    async with asyncio.timeout(PATIENCE):
        while polls < 3:
            await writer.append(change(seq=(seq := seq + 1)))
            polls += await reader.wait_for_changes() is None


async def test_presence_adds_up_over_servers_and_goes_with_people_and_with_servers(postgres_url, opened):
    watcher, first, second = await opened(postgres_url), await opened(postgres_url), await open_store(postgres_url)
    await watcher.create(game())
    watcher.publish_presence("AAAAAA", Connected(frozenset({7}), 100))
    first.publish_presence("AAAAAA", Connected(frozenset({0, 1}), 2))
    second.publish_presence("AAAAAA", Connected(frozenset({1, 2}), 3))
    await sees(watcher, Connected(frozenset({0, 1, 2}), 5))
    await second.close()
    assert (await watcher.summaries(["AAAAAA"]))["AAAAAA"].elsewhere == Connected(frozenset({0, 1}), 2)
    first.publish_presence("AAAAAA", NOBODY)
    await sees(watcher, NOBODY)


async def test_after_a_crash_the_games_and_the_presence_are_back(own_postgres, opened):
    store, other = await opened(own_postgres.url()), await opened(own_postgres.url())
    await store.create(game())
    await store.append(change())
    store.publish_presence("AAAAAA", Connected(spectators=1))
    await sees(other, Connected(spectators=1))
    own_postgres.stop("immediate")
    await assert_every_call_is_unavailable(store)
    own_postgres.start()
    await recovery(store)
    assert await store.updates("AAAAAA", 0, 10) == [update(1)]
    await sees(other, Connected(spectators=1))


async def test_a_database_that_hangs_is_unavailable_until_it_answers_again(own_postgres, opened):
    store = await opened(own_postgres.url())
    await store.create(game(seq=1), [update(1)])
    with own_postgres.frozen():
        await assert_every_call_is_unavailable(store)
    await recovery(store)
    await store.create(game("DDDDDD"))


async def test_a_lock_that_is_held_too_long_is_unavailable_and_nothing_is_written(postgres_url, opened):
    store = await opened(postgres_url)
    await store.create(game())
    administrator = await asyncpg.connect(postgres_url)
    await administrator.execute("BEGIN; LOCK minipoly.updates")
    with pytest.raises(Unavailable):
        await store.append(change())
    await administrator.close()
    await recovery(store)
    await store.append(change(by="a second try"))
    assert await store.updates("AAAAAA", 0, 10) == [update(1, "a second try")]
