"""A token bucket, and the refusal for an empty one."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from minipoly_server.costs.limits import Rate
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import Text, msg


def too_many(what: Text, seconds: float | None = None) -> Refusal:
    if seconds is None:
        return Refusal(ErrorCode.RATE_LIMITED, msg("Too many {what}; try again later.", what=what))
    reason = msg("Too many {what}; try again in {seconds} s.", what=what, seconds=math.ceil(seconds))
    return Refusal(ErrorCode.RATE_LIMITED, reason)


class Allowance:
    """A token bucket, kept as the moment at which it will be full again."""

    __slots__ = ("_full_at", "_most_owed", "_seconds_each")

    def __init__(self, rate: Rate) -> None:
        self._seconds_each = rate.seconds_each
        # The bucket holds a token while it is at most this many seconds from full. The 1e-5 allows for rounding.
        self._most_owed = (rate.burst - 1) * rate.seconds_each + 1e-5
        self._full_at = -math.inf

    def seconds_until_next(self) -> float:
        return max(0, self._full_at - time.monotonic() - self._most_owed)

    def check(self, what: Text) -> None:
        """Raises a Refusal if the bucket is empty."""
        if seconds := self.seconds_until_next():
            raise too_many(what, seconds)

    def spend(self, what: Text) -> None:
        self.check(what)
        self.charge(1)

    @contextmanager
    def spent_unless_refused(self, what: Text) -> Iterator[None]:
        self.spend(what)
        try:
            yield
        except Refusal:
            self.refund()
            raise

    def charge(self, tokens: float, busy_seconds: float = 0) -> None:
        """For what has already been used, so it may leave a debt. It has not refilled for the last `busy_seconds`."""
        self._full_at = max(self._full_at + busy_seconds, time.monotonic()) + tokens * self._seconds_each

    def refund(self) -> None:
        self._full_at -= self._seconds_each
