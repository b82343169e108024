"""Holds the release against today's code, through the public surface of docs/compatibility.md alone."""

from contextlib import ExitStack

import pytest

from tests.support.servers import Server
from tests.support.terminals import Process


@pytest.fixture(scope="session")
def versions(release):
    """The environment variables for each version of the code."""
    return {"released": release, "today": {}}


@pytest.fixture(scope="package")
def servers(release, server, tmp_path_factory):
    """A running server of each version."""
    database = tmp_path_factory.mktemp("released") / "games.db"
    with Server(database, "--no-rate-limits", environment=release) as released:
        yield {"released": released, "today": server}


@pytest.fixture
def minipoly(versions, tmp_path):
    """Starts a version's client in plain mode. Its data folder is `tmp_path / version`."""
    with ExitStack() as started:

        def start(version, *arguments, **options):
            return started.enter_context(Process(tmp_path / version, *arguments, **options, **versions[version]))

        yield start
