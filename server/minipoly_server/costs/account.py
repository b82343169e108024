"""What one address has used. The server's time is measured, so a new route or frame needs no price of its own."""

import asyncio
import secrets
import types
from collections import deque
from collections.abc import Callable, Coroutine, Generator, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cached_property
from time import monotonic, thread_time
from typing import Any, Protocol, TypeVar

from minipoly_server.costs.allowance import Allowance, too_many
from minipoly_server.costs.limits import NO_RATE_LIMITS, Limits
from minipoly_server.costs.policy import Policy
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import msg

T = TypeVar("T")

# One thread for all, since the event loop waits for the GIL behind each busy thread.
_HEAVY_WORK = ThreadPoolExecutor(max_workers=1, thread_name_prefix="heavy")

CURRENT: ContextVar["Account"] = ContextVar("account")
"""Set for a request or a socket. A task that it starts, such as the computers' turns, inherits it."""


def current_account() -> "Account":
    """Who pays for what the running task does. The server's own work has no address and no limits."""
    return CURRENT.get(None) or Account(None, NO_RATE_LIMITS, Policy())


def clocks() -> tuple[float, float]:
    return thread_time(), monotonic()


class Connection(Protocol):
    def drop(self) -> None:
        """Closes it at once, discarding whatever is unsent."""


class Account:
    def __init__(self, address: str | None, limits: Limits, policy: Policy) -> None:
        self.address = address
        self.limits = limits
        self.follow(policy)
        self.disk = Allowance(limits.stored_bytes)
        self.posts = Allowance(limits.messages)
        self.other_updates = Allowance(limits.other_updates)
        self.review_seconds = Allowance(limits.review_seconds)
        self.connections: set[Connection] = set()
        self.sockets = 0
        self.awake_bytes = 0
        self._cpu = Allowance(limits.cpu_microseconds)
        self._new_games = Allowance(limits.new_games)
        self._refused_games = Allowance(limits.refused_games)
        self._new_clubs = Allowance(limits.new_clubs)
        self._new_members = Allowance(limits.new_members)
        self._wrong_codes = Allowance(limits.wrong_codes)
        self._running = asyncio.Semaphore(limits.requests_at_once)  # type: ignore[arg-type]  # It may be infinite.
        self._line = asyncio.Lock()
        self._thread = asyncio.Lock()
        self._arrivals: deque[float] = deque()  # Of the requests that are waiting.
        self._unsent: dict[Connection, int] = {}  # The longest behind comes first.
        self._unsent_total = 0
        self._lingering: dict[str, tuple[asyncio.TimerHandle, Callable[[], None]]] = {}

    @cached_property
    def alias(self) -> str:
        """Stands for the address where that must not be stored. It is random, as a hash could be checked by a guess."""
        return secrets.token_hex(4)

    def follow(self, policy: Policy) -> None:
        self.policy = policy
        self.is_blocked = self.address is not None and policy.blocks(self.address)

    def check_welcome(self) -> None:
        """Refuses a new request or socket from an address that is blocked, or has too many waiting."""
        if self.is_blocked:
            raise Refusal(ErrorCode.FORBIDDEN, msg("Whoever runs this server has blocked your address."))
        if self._arrivals and monotonic() - self._arrivals[0] > self.limits.waiting_seconds:
            raise too_many(msg("requests from your address are waiting for their share of the server"))

    # The server's time.

    async def run(self, work: Callable[..., Coroutine[Any, Any, T]], *args: object) -> T:
        """Does one request or frame when it is this address's turn, and charges for it.

        All the waiting comes first, since work that has begun may hold a room that other people need.
        """
        self._arrivals.append(monotonic())
        try:
            await self._running.acquire()
        finally:
            self._arrivals.popleft()
        try:
            if self.must_wait:
                await self.wait()
            return await self.metered(work(*args))
        finally:
            self._running.release()

    @property
    def must_wait(self) -> bool:
        return self._line.locked() or self._seconds_in_debt() > 0

    async def wait(self) -> None:
        """Returns when the address owes nothing. Those who wait go one at a time, in order."""
        async with self._line:
            while seconds := self._seconds_in_debt():  # noqa: ASYNC110 - Only time pays the debt.
                await asyncio.sleep(seconds)

    def _seconds_in_debt(self) -> float:
        return self._cpu.seconds_until_next() or self.disk.seconds_until_next()

    def charge_since(self, began: tuple[float, float]) -> None:
        """Charges for the event loop's CPU time since `began`, which is from `clocks`."""
        cpu, wall = began
        self._cpu.charge(1e6 * (thread_time() - cpu), busy_seconds=monotonic() - wall)

    @types.coroutine
    def metered(self, work: Coroutine[Any, Any, T]) -> Generator[Any, Any, T]:
        """Awaits a coroutine, charging for each stretch that it runs, and not for its waits."""
        resume: Callable[[Any], Any] = work.send
        value = None
        while True:
            began = clocks()
            try:
                awaited = resume(value)
            except StopIteration as end:
                result: T = end.value
                return result
            finally:
                self.charge_since(began)
            try:
                resume, value = work.send, (yield awaited)
            except BaseException as error:
                resume, value = work.throw, error

    async def in_thread(self, work: Callable[..., T], *args: object) -> T:
        """Does heavy work off the event loop, taking turns with other addresses.

        The loop still stops for each single call into C, so bound the input too.
        """
        async with self._thread:
            await asyncio.sleep(self._cpu.seconds_until_next())
            return await self.in_executor(_HEAVY_WORK, work, *args)

    async def in_executor(self, executor: Executor, work: Callable[..., T], *args: object) -> T:
        """Charges for work on any other thread."""
        seconds = 0.0

        def timed() -> T:
            nonlocal seconds
            began = thread_time()
            try:
                return work(*args)
            finally:
                seconds = thread_time() - began

        try:
            return await asyncio.get_running_loop().run_in_executor(executor, timed)
        finally:
            self._cpu.charge(2e6 * seconds)  # Twice, since the allowance has gone on refilling meanwhile.

    # Memory.

    def note_unsent(self, connection: Connection, size: int) -> None:
        """Records how much a connection has not read. Past the limit, those that are longest behind are dropped."""
        self._unsent_total += size - self._unsent.get(connection, 0)
        self._unsent[connection] = size
        if not size:
            del self._unsent[connection]
        while self._unsent_total > self.limits.unsent_bytes:
            slowest = next(iter(self._unsent))
            self._unsent_total -= self._unsent.pop(slowest)
            slowest.drop()

    def linger(self, code: str, release: Callable[[], None]) -> None:
        """Calls `release` after `linger_seconds`, or sooner if this address keeps too many other games awake."""
        if code in self._lingering:
            self._stop_lingering(code)
        timer = asyncio.get_running_loop().call_later(self.limits.linger_seconds, self._stop_lingering, code)
        self._lingering[code] = timer, release
        if len(self._lingering) > self.limits.lingering_games:
            self._stop_lingering(next(iter(self._lingering)))

    def _stop_lingering(self, code: str) -> None:
        timer, release = self._lingering.pop(code)
        timer.cancel()
        release()

    # Games, clubs and codes.

    @contextmanager
    def new_game(self) -> Iterator[None]:
        """Charges for a game or, if creating it fails, for a refused one."""
        self._refused_games.check(msg("refused games from your address"))
        self._new_games.spend(msg("new games from your address"))
        try:
            yield
        except Exception:
            self._new_games.refund()
            self._refused_games.charge(1)
            raise

    def new_club(self) -> AbstractContextManager[None]:
        return self._new_clubs.spent_unless_refused(msg("new clubs from your address"))

    def new_member(self) -> AbstractContextManager[None]:
        return self._new_members.spent_unless_refused(msg("new members from your address"))

    @contextmanager
    def code_lookup(self, *, with_token: bool = False) -> Iterator[None]:
        """Charges for a wrong code. Past the limit right codes are refused too, or guessing would still work.

        A right token always gets in, so that a neighbour's guesses cannot lock a player out.
        """
        allowance, what = self._wrong_codes, msg("wrong game codes from your address")
        seconds = allowance.seconds_until_next()
        if seconds and not with_token:
            raise too_many(what, seconds)
        try:
            yield
        except Refusal as refusal:
            if refusal.code == ErrorCode.UNKNOWN_GAME or (seconds and refusal.code == ErrorCode.BAD_TOKEN):
                allowance.spend(what)
            raise
        if not with_token:
            allowance.check(what)  # Guesses in flight may have used it up.
