import asyncio
import threading
from concurrent.futures import Future
from contextlib import ExitStack

import pytest

from minipoly_server.costs.limits import Limits
from minipoly_server.serving import Options, serve
from tests.support.servers import Client
from tests.support.waiting import PATIENCE


@pytest.fixture
def limited(tmp_path):
    """Starts a real server in this process, with limits small enough to reach."""

    def start(trusted_proxies=None, **limits):
        options = Options(
            port=0, database=str(tmp_path / "games.db"), trusted_proxies=trusted_proxies, limits=Limits(**limits)
        )
        ready = Future()
        thread = threading.Thread(target=lambda: asyncio.run(serve(options, ready.set_result)))
        thread.start()
        running = ready.result(PATIENCE)
        stopping.callback(thread.join)
        stopping.callback(running.stop)
        return Client(running.port)

    with ExitStack() as stopping:
        yield start
