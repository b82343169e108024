"""Rates and caps, so that nobody can take the server from everyone else."""

import asyncio
import ipaddress
import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import Text, msg

MOST_ADDRESSES = 50_000  # Beyond this, the address that was charged longest ago is forgotten.


@dataclass(frozen=True, slots=True)
class Rate:
    """Allows `burst` at once, and then one more every `seconds_each`."""

    burst: float
    seconds_each: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    messages: Rate = Rate(200, 0.02)  # For a connection, or over REST an address. Accepted choices are free.
    new_games: Rate = Rate(60, 10)
    wrong_codes: Rate = Rate(30, 2)
    connections_per_address: float = 256
    connections_per_seat: float = 16
    spectators_per_game: float = 2_000
    connections: float = 20_000
    computer_games: float = 50
    hello_seconds: float = 10
    linger_seconds: float = 30  # How long a REST request keeps its game awake.


_ANY_RATE = Rate(math.inf, 1)
NO_RATE_LIMITS = Limits(
    messages=_ANY_RATE,
    new_games=_ANY_RATE,
    wrong_codes=_ANY_RATE,
    connections_per_address=math.inf,
    connections_per_seat=math.inf,
    spectators_per_game=math.inf,
    connections=math.inf,
    computer_games=math.inf,
)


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

    def spend(self, what: Text) -> None:
        now = time.monotonic()
        if self._full_at < now:
            self._full_at = now
        elif (seconds := self._full_at - now - self._most_owed) > 0:
            raise too_many(what, seconds)
        self._full_at += self._seconds_each

    def refund(self) -> None:
        self._full_at -= self._seconds_each


class Allowances:
    """One allowance for each address."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._by_address: dict[str, Allowance] = {}

    def of(self, address: str) -> Allowance:
        allowance = self._by_address.pop(address, None) or Allowance(self._rate)
        self._by_address[address] = allowance  # Now the most recent.
        if len(self._by_address) > MOST_ADDRESSES:
            del self._by_address[next(iter(self._by_address))]
        return allowance


class Limiter:
    """Keeps count of what each address has used, and refuses what goes past a limit."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._posts = Allowances(limits.messages)
        self._new_games = Allowances(limits.new_games)
        self._wrong_codes = Allowances(limits.wrong_codes)
        self._connections: Counter[str] = Counter()
        self._total = 0
        self.counting_computer_games = asyncio.Lock()

    def post(self, address: str) -> Allowance:
        """Charges for a REST request that would change something."""
        allowance = self._posts.of(address)
        allowance.spend(msg("requests from your address"))
        return allowance

    @contextmanager
    def new_game(self, address: str) -> Iterator[None]:
        """Charges for a game, unless creating it fails."""
        allowance = self._new_games.of(address)
        allowance.spend(msg("new games from your address"))
        try:
            yield
        except Exception:
            allowance.refund()
            raise

    @contextmanager
    def code_lookup(self, address: str, *, with_token: bool = False) -> Iterator[None]:
        """Charges for a wrong code. Past the limit right codes are refused too, or guessing would still work.

        A right token always gets in, so that a neighbour's guesses cannot lock a player out.
        """
        allowance = self._wrong_codes.of(address)
        what = msg("wrong game codes from your address")
        seconds = allowance.seconds_until_next()
        if seconds and not with_token:
            raise too_many(what, seconds)
        try:
            yield
        except Refusal as refusal:
            if refusal.code == ErrorCode.UNKNOWN_GAME or (seconds and refusal.code == ErrorCode.BAD_TOKEN):
                allowance.spend(what)
            raise
        if not with_token and (seconds := allowance.seconds_until_next()):  # Guesses in flight may have used it up.
            raise too_many(what, seconds)

    @contextmanager
    def connection(self, address: str) -> Iterator[None]:
        if self._total >= self.limits.connections:
            raise too_many(msg("connections to this server"))
        if self._connections[address] >= self.limits.connections_per_address:
            raise too_many(msg("connections from your address"))
        self._connections[address] += 1
        self._total += 1
        try:
            yield
        finally:
            self._total -= 1
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]


def address_group(host: str) -> str:
    """What counts as one address. An IPv6 user holds a whole /64."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
