"""Times the short waits that the rules ask for. Like a deadline, a countdown is data: nothing happens by itself."""

from minipoly_server.matches.stored import GameConfig, TimedWait
from minipoly_server.rules.controls import Wait

AUCTION_SECONDS = 8
SLOWEST_CLOCK = 300  # With a slower clock, or none, an auction waits for everyone.
MOMENT_DELAYS = {"moment": 4, "long_moment": 10}  # In multiples of the computers' delay, which sets the table's pace.


def timed(wait: Wait | None, running: TimedWait | None, config: GameConfig, now: float) -> TimedWait | None:
    """The countdown after an update: the one that was running, a new one, or none."""
    if wait is None:
        return None
    if wait.kind == "auction":
        kind = "auction"
        seconds = min(AUCTION_SECONDS, config.turn_seconds) if config.turn_seconds <= SLOWEST_CLOCK else 0
    else:
        kind, seconds = "moment", round(MOMENT_DELAYS[wait.kind] * config.computer_delay, 3)
    if running and (running.kind, running.key) == (kind, wait.key):
        return running
    return TimedWait(kind, wait.key, seconds, round(now + seconds, 3)) if seconds else None
