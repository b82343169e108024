import pytest

from minipoly_server.storage.opening import open_store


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
