import pytest
from typer.testing import CliRunner

from minipoly_server.cli import app
from tests.storage.conftest import database, opened  # noqa: F401 - Fixtures.


@pytest.fixture
def admin(database):  # noqa: F811
    """Runs a command, checks its exit code, and returns what it printed."""

    def run(*words, exits=0):
        result = CliRunner().invoke(app, ["--database", str(database), "admin", *words], catch_exceptions=False)
        assert result.exit_code == exits, result.output
        return result.output

    return run
