import pytest

from tests.support.terminals import Process


@pytest.fixture
def minipoly(tmp_path):
    """Starts a client. Each `user` has a data folder of their own."""
    started = []

    def start(*arguments, user="home", **options):
        started.append(Process(tmp_path / user, *arguments, **options))
        return started[-1]

    yield start
    for process in started:
        process.close()
