"""The operator's commands."""

from concurrent.futures import ThreadPoolExecutor

from typer.testing import CliRunner

from minipoly_server.cli import app
from tests.support.waiting import eventually


def run_admin(database, *words, exits=0):
    """Runs one, checks its exit code, and returns what it printed. It gets a thread, for an event loop of its own."""
    arguments = ["--database", str(database), "admin", *words]
    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(CliRunner().invoke, app, arguments, catch_exceptions=False).result()
    assert result.exit_code == exits, result.output
    return result.output


def require_key(server, key):
    """Returns once the server wants it."""
    run_admin(server.database, "key", "on", "--use", key)
    eventually(lambda: server.http.post("/games", json={"ruleset": "none"}).status_code == 403)
