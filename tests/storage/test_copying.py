"""`minipoly-server copy`."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from minipoly_server.storage.copying import Outcome, copy_database
from minipoly_server.storage.store import CannotOpen
from tests.storage.rows import change, game, update
from tests.support.records import with_counted_menus
from tests.support.servers import Server


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
async def source(file, opened):
    store = await opened(file)
    await store.create(game(seq=1), [update(1)])
    return store


async def copy(file, url):
    games, _ = await copy_database(str(file), url)
    return {outcome: codes for outcome, codes in games.items() if codes}


def command(*arguments):
    done = subprocess.run(
        [sys.executable, "-m", "minipoly_server", "copy", *arguments], capture_output=True, text=True, check=False
    )
    return done.returncode, done.stdout + done.stderr


def test_copied_games_go_on_with_the_same_seats_and_the_same_dice_to_come(file, postgres_url):
    with Server(file) as old:
        code, tokens = old.started(settings={"round_limit": 4}, turn_seconds=0)
        waiting = old.create(public=True)["code"]
        old.move(code, tokens)
    before = file.read_bytes()
    assert command(file, postgres_url) == (0, "Games copied: 2. Already there: 0.\n")
    assert command(file, postgres_url) == (0, "Games copied: 0. Already there: 2.\n")
    assert file.read_bytes() == before
    with Server(file) as old, Server(postgres_url) as new:
        assert [each["code"] for each in new.http.get("/games").json()["games"]] == [waiting]
        new.finish(code, tokens)
        old.finish(code, tokens)
        assert with_counted_menus(new.record(code)) == with_counted_menus(old.record(code))


def test_a_game_whose_host_changed_its_rules_after_a_copy_is_copied_with_them(file, postgres_url):
    with Server(file) as old:
        code, [ada, _] = old.hosted()
    command(file, postgres_url)
    with Server(file) as old:
        old.act(code, ada, type="control", id="house_rules", args={"salary": 123}).raise_for_status()
    assert command(file, postgres_url) == (0, "Games copied: 1. Already there: 0.\n")
    with Server(postgres_url) as new:
        assert new.snapshot(code)["game"]["settings"]["salary"] == 123


async def test_a_game_that_went_on_in_sqlite_alone_is_brought_up_to_date(file, source, postgres_url, opened):
    await copy(file, postgres_url)
    await source.append(change(seq=2))
    await source.append(change(seq=3))
    assert await copy(file, postgres_url) == {Outcome.COPIED: ["AAAAAA"]}
    target = await opened(postgres_url)
    assert await target.load("AAAAAA") == await source.load("AAAAAA")
    assert await target.updates("AAAAAA", 0, 10) == [update(1), update(2), update(3)]


async def test_a_game_that_went_on_in_postgres_is_never_overwritten(file, source, postgres_url, opened):
    await copy(file, postgres_url)
    target = await opened(postgres_url)
    await target.append(change(seq=2, by="postgres"))
    assert await copy(file, postgres_url) == {Outcome.ALREADY_THERE: ["AAAAAA"]}
    await source.append(change(seq=2))
    await source.append(change(seq=3))
    await source.create(game("BBBBBB"))
    report = (
        "Games copied: 1. Already there: 0.\nAAAAAA was not copied: PostgreSQL has a different game by that code.\n"
    )
    assert command(file, postgres_url) == (1, report)
    assert await target.updates("AAAAAA", 0, 10) == [update(1), update(2, "postgres")]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE updates SET body = x'00'",
        "UPDATE updates SET body = 'text'",
        "DELETE FROM updates",
        "DELETE FROM terms WHERE code = 'AAAAAA'",
        "UPDATE terms SET terms = x'28b52ffd00' WHERE code = 'AAAAAA'",  # The start of a Zstandard frame.
        "UPDATE terms SET board = x'28b52ffd00' WHERE code = 'AAAAAA'",
        "UPDATE games SET seq = 'one' WHERE code = 'AAAAAA'",
        "UPDATE games SET state = 7 WHERE code = 'AAAAAA'",
        "UPDATE games SET status = CAST(x'ff' AS TEXT) WHERE code = 'AAAAAA'",
    ],
)
async def test_a_damaged_game_is_named_and_the_rest_are_copied(damage, file, source, postgres_url):
    await source.create(game("BBBBBB"))
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute(damage)
    assert await copy(file, postgres_url) == {Outcome.COPIED: ["BBBBBB"], Outcome.DAMAGED: ["AAAAAA"]}


async def test_a_missing_file_is_not_made(file, postgres_url):
    with pytest.raises(CannotOpen, match="There is no database at"):
        await copy(file, postgres_url)
    assert not file.exists()


@pytest.mark.parametrize(
    ("script", "sentence"),
    [("PRAGMA application_id = 7", "another program's database"), ("PRAGMA user_version = 99", "newer version")],
)
async def test_a_file_that_we_cannot_read_is_refused_by_its_name(script, sentence, file, source, postgres_url):
    with closing(sqlite3.connect(file)) as database:
        database.execute(script)
    with pytest.raises(CannotOpen, match=sentence) as raised:
        await copy(file, postgres_url)
    assert str(file) in str(raised.value)


def test_arguments_in_the_wrong_order_are_explained_without_the_password(file, postgres):
    status, output = command(postgres.url(), file)
    assert status == 1
    assert output.startswith("Give the SQLite file first")
    assert postgres.password not in output
