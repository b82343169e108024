import sqlite3
import time
from contextlib import closing, contextmanager

import psutil
import pytest

from minipoly_server.storage.sqlite.backup import back_up
from tests.support.servers import Server, error_of
from tests.support.waiting import eventually

DAY = 24 * 3600


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A server on which to make games. Tests tamper with a copy of its database, and start another server on that."""
    with Server(tmp_path_factory.mktemp("source") / "games.db") as server:
        yield server


def run_sql(file, statement, *values):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute(statement, values)


@contextmanager
def locked(server):
    with closing(sqlite3.connect(server.database, isolation_level=None)) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(server):
    """The operating system refuses to let any file of the server's grow."""
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("only Linux can limit the files of a running process")
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (server.database.with_suffix(".db-wal").stat().st_size, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


def health(server):
    return server.http.get(f"{server.url}/healthz").status_code


@pytest.mark.parametrize("trouble", [locked, full])
def test_play_is_refused_while_the_database_cannot_be_written_and_goes_on_after(own_server, trouble):
    code, tokens = own_server.started()
    with own_server.socket(code, tokens[0]) as ada:
        with trouble(own_server):
            ada.send(type="choose", menu=ada.first["state"]["menu"]["id"], option="roll")
            assert ada.receive()["code"] == "unavailable"
            assert error_of(own_server.http.post("/games", json={"ruleset": "ten"})) == (503, "unavailable")
            assert own_server.snapshot(code)["state"] == ada.first["state"]
            assert health(own_server) == 503
        assert health(own_server) == 200
        assert own_server.log.count("the database is unavailable") == 2  # Once for the game, and once for the rest.
        ada.send(type="choose", menu=ada.first["state"]["menu"]["id"], option="roll")
        assert ada.receive()["seq"] == 3


def test_a_computer_plays_on_by_itself_once_the_trouble_clears(own_server):
    code = own_server.create(seats=["computer"] * 2, settings={"round_limit": 10_000}, computer_delay=0.05)["code"]
    with own_server.socket(code) as fan:
        with locked(own_server):
            eventually(lambda: f"game {code}: the database is unavailable" in own_server.log)
            stuck_at = own_server.snapshot(code)["seq"]
        expected = list(range(fan.first["seq"] + 1, stuck_at + 3))
        assert [fan.receive()["seq"] for _ in expected] == expected


def test_unreadable_games_block_neither_the_start_nor_the_others_and_log_no_secret(source, tmp_path):
    damages = [
        "UPDATE games SET state = x'00'",
        "UPDATE terms SET terms = '{\"format\": 99}'",
        f"UPDATE terms SET terms = json_set(json_remove(CAST(terms AS TEXT), '$.kinds'), '$.secret', '{'ab' * 32}')",
    ]
    broken = [source.started(public=True)[0] for _ in damages]
    sound, tokens = source.started(public=True)
    back_up(source.database, file := tmp_path / "copy.db")
    for code, damage in zip(broken, damages, strict=True):
        run_sql(file, f"{damage} WHERE code = ?", code)
    with Server(file) as server:
        for code in broken:
            for path in (f"/games/{code}", f"/games/{code}/record"):
                assert error_of(server.http.get(path)) == (503, "unavailable")
            assert f"game {code}: fault" in server.log
        assert [game["code"] for game in server.http.get("/games").json()["games"]] == [sound]
        assert server.move(sound, tokens).status_code == 200
        assert "kinds" in server.log
        assert "abababab" not in server.log


def test_two_servers_on_one_file_share_a_game(own_server):
    with Server(own_server.database) as other:
        code, tokens = own_server.started(settings={"round_limit": 5})
        with other.socket(code) as fan:
            for turn in range(8):
                assert (own_server, other)[turn % 2].move(code, tokens).status_code == 200
            own_server.act(code, tokens[0], type="resign")
            assert [fan.receive() for _ in range(9)] == own_server.record(code)[2:]


@pytest.mark.parametrize(("flags", "kept"), [((), [200, 404, 200, 200]), (("--keep-days", "30"), [200, 404, 200, 404])])
def test_games_that_nobody_joined_expire_and_played_ones_only_if_the_host_says(source, tmp_path, flags, kept):
    fresh, vacant = (source.create()["code"] for _ in range(2))
    joined, played = source.started(names=["Ada"])[0], source.started()[0]
    back_up(source.database, file := tmp_path / "copy.db")
    for code, days in ((vacant, 2), (joined, 2), (played, 31)):
        run_sql(file, "UPDATE games SET updated = ? WHERE code = ?", time.time() - days * DAY, code)
    with Server(file, *flags) as server:
        eventually(lambda: f"game {vacant}: expired" in server.log)
        assert [server.http.get(f"/games/{code}").status_code for code in (fresh, vacant, joined, played)] == kept
