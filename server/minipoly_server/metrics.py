"""What the server counts for Prometheus. No label holds a code, a name or anything else from a user."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import REGISTRY, Counter, Gauge, Histogram, Metric, disable_created_metrics
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

disable_created_metrics()  # type: ignore[no-untyped-call]

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)


class Moves(Collector):
    """A counter and a histogram for the event loop alone. The library's own take a lock for each number."""

    def __init__(self) -> None:
        self._counts = [0] * (len(SECONDS) + 1)
        self._seconds = 0.0

    def count(self, seconds: float) -> None:
        self._counts[bisect_left(SECONDS, seconds)] += 1
        self._seconds += seconds

    def collect(self) -> Iterator[Metric]:
        buckets = list(zip([*map(floatToGoString, SECONDS), "+Inf"], accumulate(self._counts), strict=True))
        yield CounterMetricFamily("minipoly_moves", "Updates stored and announced", sum(self._counts))
        yield HistogramMetricFamily(
            "minipoly_move_seconds", "From an action to its announcement", buckets, self._seconds
        )


GAMES_CREATED = Counter("minipoly_games_created", "Games made on this server")
GAMES_FINISHED = Counter("minipoly_games_finished", "Games that ended on this server")
GAMES_AWAKE = Gauge("minipoly_games_awake", "Games in this server's memory")
CONNECTIONS = Gauge("minipoly_connections", "Open WebSockets")
MOVES = Moves()
WRITE_SECONDS = Histogram("minipoly_write_seconds", "One commit of a group of updates", buckets=SECONDS)
REFUSALS = Counter("minipoly_refusals", "Requests and frames refused", ["code"])
DROPPED_READERS = Counter("minipoly_dropped_readers", "Connections dropped for falling too far behind")

REGISTRY.register(MOVES)
