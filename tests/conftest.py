import pytest

from tests.servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A server that many tests share, so none may stop it."""
    with Server(tmp_path_factory.mktemp("shared") / "games.db", "--no-rate-limits") as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "games.db", "--no-rate-limits") as server:
        yield server
