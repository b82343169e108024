import gc
import os
from contextlib import ExitStack

import pytest

from minipoly_server.storage.opening import open_store
from minipoly_shared.rendering import reader
from tests.support.forks import forking
from tests.support.limits import limited_server
from tests.support.postgres import Postgres
from tests.support.relay import Relay
from tests.support.release import unpack_release
from tests.support.servers import Server, patched_server

# Tests start hundreds of Python processes, and each takes twice as long if it must compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["LANGUAGE"] = "en"  # Whatever the developer's own.

# A test that uses one of these fixtures, directly or through another, gets its marker. `make quick` leaves those out.
MARKERS = {"browser": "browser", "postgres": "postgres", "own_postgres": "postgres", "proxy_programs": "proxy"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture in MARKERS.keys() & item.fixturenames:
            item.add_marker(MARKERS[fixture])


def pytest_collection_finish():
    """Keeps the garbage collector from walking all the imported libraries again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def forks():
    with forking():
        yield


@pytest.fixture(autouse=True)
def _fresh_reader():
    """A language or a board that one test has shown is not left for the next."""
    reader.__init__()


@pytest.fixture
def no_forks(monkeypatch):
    """Every process that the test starts is a new interpreter, and the child of whoever started it."""
    monkeypatch.setattr("tests.support.forks._fork_servers", None)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A server that many tests share, so none may stop it."""
    with Server(tmp_path_factory.mktemp("shared") / "games.db", "--no-rate-limits") as server:
        yield server


@pytest.fixture
def relay(server):
    """A network between a client and that server, which a test can cut."""
    with Relay(server.port) as relay:
        yield relay


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "games.db", "--no-rate-limits") as server:
        yield server


@pytest.fixture
def limited(tmp_path):
    """Starts a server with the limits that it is given."""
    with ExitStack() as started:
        yield lambda **options: started.enter_context(limited_server(tmp_path / "games.db", **options))


@pytest.fixture(scope="session")
def invented_server(tmp_path_factory):
    """A server with the controls of tests/support/invented.py, which no client knows."""
    with patched_server("tests.support.invented", tmp_path_factory.mktemp("invented") / "games.db") as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    """Many tests share it, so none may stop it."""
    with Postgres(fsync="off") as postgres:
        yield postgres


@pytest.fixture
def postgres_url(postgres):
    """A database that minipoly has not used."""
    postgres.sql(postgres.url(), "DROP SCHEMA IF EXISTS minipoly CASCADE")
    return postgres.url()


@pytest.fixture
def own_postgres():
    with Postgres(fsync="off") as postgres:
        yield postgres


@pytest.fixture
async def opened():
    """Opens stores, and closes them after the test."""
    stores = []

    async def opened(database):
        stores.append(store := await open_store(str(database)))
        return store

    yield opened
    for store in stores:
        await store.close()


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def database(request, tmp_path):
    return tmp_path / "games.db" if request.param == "sqlite" else request.getfixturevalue("postgres_url")


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """The environment variables that run the first release."""
    return unpack_release(tmp_path_factory.mktemp("release"))
