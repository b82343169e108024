"""Visitors' addresses are kept for as long as docs/host/operating.md says, and nowhere else."""

import asyncio
import ipaddress
import re
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from minipoly_server.admin.upkeep import DAY, delete_expired
from minipoly_server.costs.ledger import Ledger
from minipoly_server.costs.limits import Limits
from minipoly_server.storage.copying import copy_database
from minipoly_server.storage.opening import open_store
from minipoly_server.storage.sqlite.backup import back_up
from minipoly_server.storage.store import CannotOpen
from tests.storage.rows import game
from tests.support.clubs import Club
from tests.support.paths import DOCS, SAMPLES
from tests.support.servers import Server
from tests.support.waiting import until

OLD, RECENT, BLOCKED, ONCE_BLOCKED = (f"203.0.113.{number}" for number in range(101, 105))
EVERY = (OLD, RECENT, BLOCKED, ONCE_BLOCKED)


@pytest.fixture
def filled(opened):
    async def fill(database):
        store, now = await opened(database), time.time()
        await store.create(game("AAAAAA", vacant=False, created=now - 7 * DAY + 1800, creator=OLD))
        await store.create(game("BBBBBB", vacant=False, created=now - 6 * DAY, creator=RECENT))
        await store.administration.block(ipaddress.ip_network(BLOCKED), now + DAY)
        await store.administration.block(ipaddress.ip_network(ONCE_BLOCKED), now - 1)
        await store.administration.change_setting("key_hash", "a hash")
        return store

    return fill


def addresses_in(content):
    return [address for address in EVERY if address.encode() in content]


async def test_a_creator_goes_within_a_week_and_a_block_when_it_ends_but_the_games_stay(database, filled, request):
    def stored():
        if isinstance(database, Path):
            return b"".join(map(Path.read_bytes, (database, Path(f"{database}-wal"))))
        return request.getfixturevalue("postgres").run("pg_dump", database)

    async def only_current_ones_are_left():
        return addresses_in(stored()) == [RECENT, BLOCKED]

    store = await filled(database)
    assert addresses_in(stored()) == [*EVERY]
    upkeep = asyncio.create_task(delete_expired(store.administration, keep_days=None))
    await until(only_current_ones_are_left)
    upkeep.cancel()
    assert [(each.code, each.creator) for each in await store.administration.games(10)] == [
        ("BBBBBB", RECENT),
        ("AAAAAA", None),
    ]


async def test_a_backup_has_the_settings_and_no_address(tmp_path, filled, opened):
    await filled(tmp_path / "games.db")
    back_up(tmp_path / "games.db", tmp_path / "backup.db")
    assert addresses_in((tmp_path / "backup.db").read_bytes()) == []
    assert (await (await opened(tmp_path / "backup.db")).administration.policy()).key_hash == "a hash"


async def test_nor_does_a_copy_or_the_documented_dump(tmp_path, filled, postgres, postgres_url):
    await filled(tmp_path / "games.db")
    await copy_database(str(tmp_path / "games.db"), postgres_url)
    copied = postgres.run("pg_dump", postgres_url)
    assert (addresses_in(copied), b"a hash" in copied) == ([], True)

    await filled(url := postgres.new_database())
    option = "--exclude-table-data='minipoly.(creators|blocks)'"
    assert option in (DOCS / "host/hosting.md").read_text(encoding="utf-8")
    assert addresses_in(postgres.run("pg_dump", option.replace("'", ""), url)) == []


def test_the_log_and_the_metrics_have_no_address(tmp_path):
    with Server(tmp_path / "games.db", "--trusted-proxies", "127.0.0.1") as server:
        server.http.headers["X-Forwarded-For"] = RECENT
        code, _ = server.started()
        assert {server.http.get("/games/222222").status_code for _ in range(35)} == {404, 429}
        del server.http.headers["X-Forwarded-For"]
        assert code in server.log
        assert RECENT not in server.log + server.http.get(f"{server.url}/metrics").text


def test_a_request_for_a_seat_stores_nothing_that_follows_from_the_address(own_server):
    server, origins = own_server, []
    club, (code, tokens) = Club.made(server, "Bo"), server.hosted()
    server.act(code, tokens[0], type="start").raise_for_status()
    for token in ("a-token-before-the-restart", "a-token-after-the-restart"):
        server.http.post(f"/games/{code}/players", json={"name": "Bo", "seat": 1, "token": token}).raise_for_status()
        club.post("/requests", member=club.id("Bo"), token=token).raise_for_status()
        server.stop()
        server.start()
    with closing(sqlite3.connect(server.database)) as database:
        for (stored,) in database.execute("SELECT state FROM games UNION ALL SELECT document FROM clubs"):
            origins.append(set(re.findall(rb'"origin":"(\w+)"', stored)))
    assert [*map(len, origins)] == [2, 2]


def test_a_server_forgets_an_address_an_hour_after_its_last_request(monkeypatch):
    ledger, now = Ledger(Limits()), time.monotonic()
    ledger.account(OLD)
    monkeypatch.setattr(time, "monotonic", lambda: now + 3601)
    ledger.account(RECENT)
    ledger.forget_idle_addresses()
    assert [*ledger._accounts] == [RECENT]


def test_commands_leave_an_older_servers_file_alone(tmp_path):
    file = Path(shutil.copy(SAMPLES / "sqlite-1.sqlite", tmp_path))
    before = file.read_bytes()
    with pytest.raises(CannotOpen, match="start one first"):
        asyncio.run(open_store(str(file), upgrade=False))
    assert file.read_bytes() == before
