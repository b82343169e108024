"""What the server counts for Prometheus. No label holds a code, a name or anything else from a user."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)

GAMES_CREATED = Counter("minipoly_games_created", "Games made on this server")
GAMES_FINISHED = Counter("minipoly_games_finished", "Games that ended on this server")
GAMES_AWAKE = Gauge("minipoly_games_awake", "Games in this server's memory")
CONNECTIONS = Gauge("minipoly_connections", "Open WebSockets")
MOVES = Counter("minipoly_moves", "Updates stored and announced")
MOVE_SECONDS = Histogram("minipoly_move_seconds", "From an action to its announcement", buckets=SECONDS)
WRITE_SECONDS = Histogram("minipoly_write_seconds", "One commit of a group of updates", buckets=SECONDS)
REFUSALS = Counter("minipoly_refusals", "Requests and frames refused", ["code"])
DROPPED_READERS = Counter("minipoly_dropped_readers", "Connections dropped for falling too far behind")
