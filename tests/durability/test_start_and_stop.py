import json
import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from typer.testing import CliRunner
from websockets.exceptions import ConnectionClosed

from minipoly_server.cli import app
from minipoly_server.storage.sqlite.backup import back_up
from tests.support.servers import Server, error_of
from tests.support.waiting import PATIENCE

COMMAND = [sys.executable, "-m", "minipoly_server"]


def run(*arguments, **environment):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, env=os.environ | environment)


def complaint(*arguments, **environment):
    done = run(*arguments, **environment)
    [sentence] = done.stderr.splitlines()
    assert done.returncode == 1
    return sentence


def test_a_port_in_use_is_one_sentence_also_when_set_in_the_environment(server, tmp_path):
    said = complaint(MINIPOLY_PORT=str(server.port), MINIPOLY_DATABASE=str(tmp_path / "games.db"))
    assert said == f"Port {server.port} is already in use; choose another with --port."


@pytest.mark.parametrize(
    ("statements", "cause"),
    [
        (f"PRAGMA application_id = {int.from_bytes(b'MPLY')}; PRAGMA user_version = 999", "newer version"),
        ("CREATE TABLE recipes (name)", "another program's"),
    ],
)
def test_a_database_from_the_future_or_another_program_is_left_untouched(tmp_path, statements, cause):
    path = tmp_path / "games.db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(statements)
    before = path.read_bytes()
    assert cause in complaint("--port", 0, "--database", path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("flag", ["--public-url", "--trusted-proxies", "--port", "--keep-days"])
def test_a_wrong_flag_is_named(flag):
    done = CliRunner().invoke(app, [flag, "nonsense"])
    assert done.exit_code == 2
    assert flag in done.stderr.splitlines()[-1]


def test_several_servers_may_make_the_same_file_at_once(tmp_path):
    with ThreadPoolExecutor(3) as pool:
        starts = [pool.submit(Server(tmp_path / "games.db").start) for _ in range(3)]
    servers = [start.result() for start in starts if not start.exception()]
    for server in servers:
        server.__exit__()
    assert len(servers) == 3


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_sigterm_closes_the_sockets_and_the_database_whatever_is_going_on(own_server):
    own_server.create(seats=["computer"] * 2, settings={"round_limit": 10_000}, computer_delay=0)
    code, tokens = own_server.started()
    with own_server.socket(code, tokens[0]) as ada, own_server.bare_socket(code):
        own_server.stop()
        with pytest.raises(ConnectionClosed, match="1012"):
            ada.receive()
    assert own_server.log.endswith("stopped\n")
    assert "Traceback" not in own_server.log
    assert not own_server.database.with_suffix(".db-wal").exists()


def test_a_child_server_reports_its_port_and_ends_with_its_input(tmp_path):
    command = [*COMMAND, "--child", "--port", "0", "--database", str(tmp_path / "games.db")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        ready = json.loads(child.stdout.readline())
        assert ready["urls"] == [f"http://127.0.0.1:{ready['port']}"]
        assert child.communicate(timeout=PATIENCE) == (b"", b"")
    assert child.returncode == 0


def test_a_backup_taken_during_play_restores_every_game(server, tmp_path):
    code, tokens = server.started(settings={"round_limit": 3})
    server.move(code, tokens)
    backup = tmp_path / "backups" / "monday.db"
    assert run("backup", server.database, backup).returncode == 0
    assert "already exists" in complaint("backup", server.database, backup)
    assert "no database" in complaint("backup", tmp_path / "missing.db", tmp_path / "tuesday.db")
    with Server(backup) as restored:
        assert restored.record(code) == server.record(code)
        restored.finish(code, tokens)


def test_an_answer_from_before_a_restore_never_lands_on_a_later_menu_or_offer(tmp_path):
    def roll_and_offer(server):
        offer = {"type": "control", "id": "offer:0", "args": {"give_cash": 1}}
        server.act(code, tokens[1], **offer).raise_for_status()
        [accept] = [each["id"] for each in server.controls(code, tokens[0])["controls"] if "accept" in each["id"]]
        server.move(code, tokens).raise_for_status()
        return accept, server.snapshot(code)["state"]["menu"]

    with Server(tmp_path / "games.db") as server:
        code, tokens = server.started("classic", settings={"live": True})
        server.controls(code, tokens[0])
        server.act(code, tokens[0], type="chat", text="Hello").raise_for_status()
        back_up(tmp_path / "games.db", tmp_path / "backup.db")
        accept, menu = roll_and_offer(server)
    with Server(tmp_path / "backup.db") as restored:
        roll_and_offer(restored)
        assert error_of(restored.move(code, tokens, menu)) == (409, "stale_menu")
        assert error_of(restored.act(code, tokens[0], type="control", id=accept)) == (409, "not_now")
        assert error_of(restored.act(code, tokens[0], type="control", id="resign", seq=99)) == (409, "not_now")
