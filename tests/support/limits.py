"""A real server in the test's own process, with limits small enough to reach."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import contextmanager

from minipoly_server.costs.limits import Limits, Rate
from tests.support.servers import Client
from tests.support.waiting import PATIENCE

THREE_EVER = Rate(3, 10**6)
RATE_LIMITED = (429, "rate_limited")


@contextmanager
def limited_server(database, trusted_proxies=None, **limits):
    from minipoly_server.serving import Options, serve  # Most tests need no web framework in their own process.

    options = Options(port=0, database=str(database), trusted_proxies=trusted_proxies, limits=Limits(**limits))
    ready = Future()
    thread = threading.Thread(target=lambda: asyncio.run(serve(options, ready.set_result)))
    thread.start()
    running = ready.result(PATIENCE)
    try:
        yield Client(running.port)
    finally:
        running.stop()
        thread.join()
