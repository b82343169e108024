"""Spreads the games over the machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from minipoly_server.simulator.games import Plan, play
from minipoly_server.simulator.seats import SimulationError
from minipoly_server.simulator.tally import Tally

BATCHES = 200  # Enough for a smooth progress bar, and for the cores to finish together.
MAX_WINDOWS_WORKERS = 61


def simulate(plan: Plan, games: int, cores: int | None = None, progress: Callable[[int], None] | None = None) -> Tally:
    """The tally is the same on any number of cores. `progress` is called with the size of each finished batch."""
    size = -(-games // BATCHES)
    batches = [range(games)[first : first + size] for first in range(0, games, size)]
    total = Tally()
    for tally in _played(plan, batches, min(cores or _usable_cores(), len(batches), MAX_WINDOWS_WORKERS)):
        total.add(tally)
        if progress:
            progress(tally.games)
    return total


def _played(plan: Plan, batches: list[range], workers: int) -> Iterator[Tally]:
    if workers == 1:
        yield from (play(plan, batch) for batch in batches)
        return
    # Spawn is the one start method that every system has, and the only safe one while the progress bar's thread runs.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _end_with_parent) as pool:
        try:
            # Not `pool.map`: it cancels on an error, after which Python 3.11 raises when the workers are ended.
            for future in [pool.submit(play, plan, batch) for batch in batches]:
                yield future.result()
        except BrokenProcessPool:
            raise SimulationError("A process that was playing games died. Try --cores 1 to see why.") from None
        except BaseException:
            for worker in multiprocessing.active_children():  # Or the pool would wait for their batches.
                worker.terminate()
            raise


def _end_with_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends this worker when the parent ends, however it does."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent, "only a worker has a parent to watch"
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
