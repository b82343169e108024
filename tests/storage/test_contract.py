"""What `store.Store` promises, of every engine."""

import asyncio
import math
import secrets
from dataclasses import replace

import pytest

from minipoly_server.storage import administration
from minipoly_server.storage.store import Conflict, Connected, Summary, Unavailable, each_update
from tests.storage.rows import change, game, purged, update

NEWEST = (math.inf, "")


@pytest.fixture
async def store(database, opened):
    return await opened(database)


@pytest.fixture
async def other(database, opened):
    """The same database, as another server has it."""
    return await opened(database)


async def outcomes(*calls):
    return [type(result) if result else None for result in await asyncio.gather(*calls, return_exceptions=True)]


async def listed(store, status=None, before=NEWEST, limit=10):
    return [each.code for each in await store.public_games(status, before, limit)]


async def test_a_game_loads_as_it_was_created(store, other):
    created = game(created=1_798_190_661.1234567, public=True, seq=2)
    await store.create(created, [update(1), update(2)])
    assert await other.load("AAAAAA") == created
    assert await other.updates("AAAAAA", 0, 10) == [update(1), update(2)]


async def test_an_unknown_game_has_nothing(store):
    await store.check()
    assert await store.load("AAAAAA") is None
    assert await store.updates("AAAAAA", 0, 10) == []
    assert await store.summaries(["AAAAAA"]) == await store.summaries([]) == {}


async def test_a_taken_code_is_a_conflict_that_writes_nothing(store):
    await store.create(game())
    with pytest.raises(Conflict):
        await store.create(game(seq=1), [update(1)])
    assert await store.load("AAAAAA") == game()
    assert await store.updates("AAAAAA", 0, 10) == []


async def test_an_append_stores_its_update_and_its_state_in_its_own_game_alone(store, other):
    await store.create(game())
    await store.create(game("BBBBBB"))
    await store.append(change())
    moved = replace(game(), seq=1, status="playing", vacant=False, updated=201.0, state=change().state)
    assert await other.load("AAAAAA") == moved
    assert await other.updates("AAAAAA", 0, 10) == [update(1)]
    assert await other.summaries({"AAAAAA", "BBBBBB", "CCCCCC"}) == {"AAAAAA": Summary(1), "BBBBBB": Summary(0)}


async def test_updates_come_in_order_a_page_at_a_time(store):
    await store.create(game(seq=12), [update(seq) for seq in range(1, 13)])
    assert await store.updates("AAAAAA", 8, 3) == [update(9), update(10), update(11)]
    assert await store.updates("AAAAAA", 12, 3) == []


async def test_a_page_ends_with_the_update_that_reaches_its_size_however_well_it_compresses(store):
    bodies = [b'{"%b"}' % filler for filler in (b"a" * 400_000, secrets.token_hex(200_000).encode())] * 3
    await store.create(game(seq=6), bodies)
    assert await store.updates("AAAAAA", 0, 10) == bodies[:3]
    assert [each async for each in each_update(store, "AAAAAA", 1, 5)] == bodies[1:5]


async def test_the_latest_changes_are_of_the_games_asked_for_that_have_a_readable_one(store):
    large = change(seq=2, update=b'{"%b"}' % (b"a" * 10_000))
    for code in ("AAAAAA", "BBBBBB", "CCCCCC", "DDDDDD"):
        await store.create(game(code))
    for each in (change(), large, change("BBBBBB", update=b"(damaged"), change("CCCCCC")):
        await store.append(each)
    assert await store.latest_changes(["AAAAAA", "BBBBBB", "DDDDDD", "EEEEEE"]) == {"AAAAAA": large}


async def test_large_and_odd_updates_come_back_byte_for_byte(store):
    bodies = ['{"名前 🎲 \\u0000"}'.encode(), b'{"%b"}' % secrets.token_hex(100_000).encode(), b"{\x00\xff"]
    await store.create(game(seq=3), bodies)
    for seq, body in enumerate(bodies, start=4):
        await store.append(change(seq=seq, update=body))
    assert await store.updates("AAAAAA", 0, 10) == bodies * 2


async def test_of_writers_racing_for_one_seq_exactly_one_wins(store, other):
    await store.create(game())
    for seq in range(1, 11):
        results = await outcomes(
            *(each.append(change(seq=seq, by=n)) for n, each in enumerate([store, other, store, other]))
        )
        assert results.count(Conflict) == 3
        winner = change(seq=seq, by=results.index(None))
        assert await store.updates("AAAAAA", seq - 1, 10) == [winner.update]
        assert (await store.load("AAAAAA")).state == winner.state


async def test_servers_racing_over_many_games_in_opposite_orders_each_store_one_update(store, other):
    codes = [f"GAME{number:02}" for number in range(70)]
    for code in codes:
        await store.create(game(code))
    results = await outcomes(
        *(store.append(change(code)) for code in codes), *(other.append(change(code)) for code in reversed(codes))
    )
    assert results.count(None) == results.count(Conflict) == len(codes)
    assert await store.summaries(codes) == dict.fromkeys(codes, Summary(1))


async def test_one_games_conflict_does_not_fail_those_written_with_it(store):
    await store.create(game(seq=1), [update(1)])
    await store.create(game("BBBBBB"))
    appends = (store.append(change(code)) for code in ("AAAAAA", "BBBBBB", "NOSUCH"))
    assert await outcomes(*appends) == [Conflict, None, Conflict]
    assert await store.updates("BBBBBB", 0, 10) == [update(1)]
    assert await store.summaries(["NOSUCH"]) == {}


async def test_a_rematch_is_made_only_with_the_change_that_wins(store, other):
    await store.create(game())
    await store.append(change(rematch=game("WINNER")))
    with pytest.raises(Conflict):
        await other.append(change(rematch=game("LOSERS")))
    assert await other.load("WINNER") == game("WINNER")
    assert await other.load("LOSERS") is None


async def test_a_rematch_whose_code_is_taken_undoes_its_change(store):
    await store.create(game())
    await store.create(game("BBBBBB"))
    with pytest.raises(Conflict):
        await store.append(change(rematch=game("BBBBBB")))
    assert await store.load("AAAAAA") == game()
    await store.append(change())


async def test_only_public_games_are_listed_newest_first_by_status_and_by_page(store):
    for code, created in [("OLDEST", 1.0), ("TWINS2", 2.0), ("TWINSA", 2.0), ("NEWEST", 3.0)]:
        await store.create(game(code, created=created, public=True))
    await store.create(game("HIDDEN", created=2.5))
    await store.append(change("TWINS2"))
    assert await listed(store) == ["NEWEST", "TWINSA", "TWINS2", "OLDEST"]
    assert await listed(store, limit=2) == ["NEWEST", "TWINSA"]
    assert await listed(store, before=(2.0, "TWINSA")) == ["TWINS2", "OLDEST"]
    assert await store.public_games("playing", NEWEST, 10) == [replace(await store.load("TWINS2"), board=b"")]


async def test_purging_deletes_every_old_vacant_game_and_no_other(store):
    vacant = [f"GAME{number:02}" for number in range(45)]
    for code in vacant:
        await store.create(game(code, updated=1.0))
    await store.create(game("RECENT", updated=9.0))
    await store.create(game("PLAYED", updated=1.0, vacant=False))
    assert sorted(await purged(store, 5, None)) == vacant
    assert (await store.summaries([*vacant, "RECENT", "PLAYED"])).keys() == {"RECENT", "PLAYED"}


async def test_a_retention_deletes_played_games_with_their_updates(store):
    await store.create(game(seq=1, vacant=False, updated=1.0), [update(1)])
    await store.create(game("RECENT", vacant=False, updated=9.0))
    assert await purged(store, 0, 5) == ["AAAAAA"]
    assert await store.updates("AAAAAA", 0, 10) == []
    with pytest.raises(Conflict):
        await store.append(change(seq=2))
    await store.create(game())


async def test_a_long_game_vanishes_at_once_and_an_interrupted_deletion_is_finished_later(store, other, monkeypatch):
    monkeypatch.setattr(administration, "DELETE_BATCH", 3)
    await store.create(game(seq=10, vacant=False, public=True), [update(seq) for seq in range(1, 11)])
    write, allowed = store.write, iter(range(2))

    async def write_twice(*statement):
        if next(allowed, None) is None:
            raise Unavailable
        await write(*statement)

    monkeypatch.setattr(store, "write", write_twice)
    with pytest.raises(Unavailable):
        await store.administration.delete("AAAAAA")
    assert len(await other.updates("AAAAAA", 0, 10)) == 7
    assert (await other.load("AAAAAA"), await other.summaries(["AAAAAA"]), await listed(other)) == (None, {}, [])
    assert await outcomes(other.append(change(seq=11))) == await outcomes(other.append(change(seq=8))) == [Conflict]
    assert await purged(other, 1, None) == ["AAAAAA"]
    assert await other.updates("AAAAAA", 0, 10) == []


async def test_another_servers_write_is_news(store, other):
    await store.create(game())
    await other.append(change())
    changes = await store.wait_for_changes()
    assert changes is None or "AAAAAA" in changes


async def test_a_servers_own_people_are_not_elsewhere(store):
    await store.create(game())
    store.publish_presence("AAAAAA", Connected(frozenset({0}), 1))
    await store.wait_for_changes()
    assert await store.summaries(["AAAAAA"]) == {"AAAAAA": Summary(0)}


async def test_what_was_written_is_there_after_opening_again(database, store, opened):
    await store.create(game())
    await store.append(change())
    assert await (await opened(database)).updates("AAAAAA", 0, 10) == [update(1)]
