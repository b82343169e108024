"""A packed game reads as it did before, on every engine."""

from contextlib import suppress

import pytest
import zstandard

from minipoly_server.storage.compression import DAMAGE, block_of, decompress
from minipoly_server.storage.packing import pack
from minipoly_server.storage.store import Conflict, each_update
from tests.storage.rows import change, game, update

UPDATES = [update(seq) for seq in range(1, 251)]


@pytest.fixture
async def store(database, opened):
    store = await opened(database)
    await store.create(game(seq=250, status="finished"), UPDATES)
    return store


async def unpacked(store, after=0, before=1000):
    return [each async for each in store.administration.unpacked(after, before)]


async def test_any_page_of_a_packed_game_has_the_same_bytes(store):
    await pack(store, "AAAAAA", 250)
    assert await unpacked(store) == []
    for after, limit in [(0, 1), (0, 500), (57, 3), (99, 2), (100, 100), (101, 100), (249, 5), (250, 5)]:
        assert await store.updates("AAAAAA", after, limit) == UPDATES[after : after + limit]


async def test_the_config_and_board_are_packed_once_and_read_as_before(store):
    before = await store.load("AAAAAA")
    for _ in range(2):
        await pack(store, "AAAAAA", 250)
        [stored] = await store.read("SELECT terms, board FROM minipoly.terms")
        assert [*map(zstandard.decompress, stored)] == [before.config, before.board]
        assert await store.load("AAAAAA") == before


async def test_a_damaged_config_keeps_no_other_game_off_the_list(store):
    for code in ("BBBBBB", "CCCCCC"):
        await store.create(game(code, seq=1, status="finished", public=True), [update(1)])
        await pack(store, code, 1)
    await store.write("UPDATE minipoly.terms SET terms = substr(terms, 1, 12) WHERE code = $1", "BBBBBB")
    sound, damaged = await store.public_games(None, (1000, ""), 10)
    assert (sound.config, damaged.code) == (game().config, "BBBBBB")


def test_a_block_with_a_wrong_bit_or_cut_short_is_never_misread():
    block = block_of(UPDATES[:100])
    flipped = [
        block[:at] + bytes([block[at] ^ 1 << bit]) + block[at + 1 :] for at in range(len(block)) for bit in range(8)
    ]
    for damaged in [*flipped, *(block[:end] for end in range(len(block)))]:
        with suppress(*DAMAGE):
            assert decompress(damaged) == UPDATES[:100]


async def test_a_game_goes_on_after_packing_and_a_stale_writer_is_still_refused(store):
    await pack(store, "AAAAAA", 250)
    with pytest.raises(Conflict):
        await store.append(change(seq=57))
    await store.append(change(seq=251, status="finished"))
    assert await unpacked(store) == [("AAAAAA", 251)]
    await pack(store, "AAAAAA", 251)
    await store.pack("AAAAAA", 200, 250, block_of(UPDATES[200:]))  # Another server, which read the game earlier.
    assert await store.updates("AAAAAA", 0, 500) == [*UPDATES, update(251)]


async def test_only_finished_games_of_that_time_are_listed(store):
    await store.create(game("BBBBBB", seq=1, status="playing"), [update(1)])
    assert [await unpacked(store, *span) for span in [(0, 99), (0, 100), (100, 200)]] == [[], [("AAAAAA", 250)], []]


@pytest.mark.parametrize("odd", [b'{"a":\n1}', b'{"%b"}' % (b"a" * 5_000_000)], ids=["two lines", "huge"])
async def test_a_block_that_would_not_do_is_left_as_it_is(store, odd):
    await store.create(game("BBBBBB", seq=2, status="finished"), [odd, update(2)])
    await pack(store, "BBBBBB", 2)
    assert ("BBBBBB", 2) in await unpacked(store)
    assert [each async for each in each_update(store, "BBBBBB", 0, 2)] == [odd, update(2)]


@pytest.mark.parametrize("missing", [57, 100, 250])
async def test_a_missing_row_costs_no_other_update_its_place(store, missing):
    await store.write("DELETE FROM minipoly.updates WHERE seq = $1", missing)
    await pack(store, "AAAAAA", 250)
    for seq in {*range(1, 251, 7), 99, 249} - {missing}:
        assert await store.updates("AAAAAA", seq - 1, 1) == [update(seq)]


async def test_a_block_empties_nothing_in_a_database_that_was_restored_since_it_was_read(store):
    await store.write("DELETE FROM minipoly.updates WHERE seq > $1", 230)
    await store.pack("AAAAAA", 200, 250, block_of(UPDATES[200:]))
    assert await store.updates("AAAAAA", 0, 500) == UPDATES[:230]
