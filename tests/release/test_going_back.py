"""The released server would ignore the operator's settings and drop unknown fields, so it must refuse today's data."""

import os
import subprocess
import sys

from tests.support.servers import Server


def test_the_released_server_refuses_a_database_that_today_has_opened_and_leaves_it_whole(release, tmp_path):
    database = tmp_path / "games.db"
    with Server(database, environment=release) as released:
        code, tokens = released.started()
    with Server(database) as today:
        first = today.act(code, tokens[0], type="chat", text="Hello", key="k").json()
    before = database.read_bytes()
    command = [sys.executable, "-m", "minipoly_server", "--port", "0", "--database", database]
    refused = subprocess.run(command, env=os.environ | release, capture_output=True, text=True, check=False)
    assert (refused.returncode, database.read_bytes()) == (1, before)
    assert "newer version of minipoly (format 2" in refused.stderr
    with Server(database) as today:
        assert today.act(code, tokens[0], type="chat", text="Hello", key="k").json() == first
