"""A server's reviews: each is worked out on the first request, one at a time, and then kept in memory."""

import asyncio
import time
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from minipoly_server.costs.account import Account, current_account
from minipoly_server.review.worker import work_out
from minipoly_server.rooms import refusals
from minipoly_server.storage.store import Store, StoredGame, Unavailable
from minipoly_shared.codes import is_code
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.i18n import msg
from minipoly_shared.review import Reviewing

DEPOSIT_SECONDS = 5  # Charged at once, so that an address cannot queue more than it could pay for.
KEPT_BYTES = 32 * 1024 * 1024
LEAST_BYTES = 4096  # What a job counts as, however small its review.


@dataclass(slots=True)
class _Job:
    task: asyncio.Task[None] | None = None
    progress: float = 0
    outcome: bytes | Refusal | None = None

    @property
    def size(self) -> int:
        return max(LEAST_BYTES, len(self.outcome) if isinstance(self.outcome, bytes) else 0)


class Reviews:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._jobs: dict[tuple[str, float], _Job] = {}  # By code and creation. The least lately asked for is first.
        self._worker = asyncio.Lock()
        self._lines: WeakKeyDictionary[Account, asyncio.Lock] = WeakKeyDictionary()  # So that addresses take turns.

    async def get(self, code: str) -> bytes | Reviewing:
        """A finished game's Review as JSON, or how far it has got. A failure is raised once, and then forgotten."""
        game = await self._store.load(code) if is_code(code) else None
        if game is None:
            raise refusals.unknown_game()
        if game.status != "finished":
            raise Refusal(ErrorCode.NOT_NOW, msg("There is a review once the game is over."))
        job = self._jobs.pop(key := (code, game.created), None) or self._start(game)
        if isinstance(job.outcome, Refusal):
            raise job.outcome
        self._jobs[key] = job
        return job.outcome or Reviewing(round(job.progress, 2))

    def close(self) -> None:
        for job in self._jobs.values():
            if job.task:
                job.task.cancel()

    def _start(self, game: StoredGame) -> _Job:
        account, job = current_account(), _Job()
        account.review_seconds.check(msg("reviews for your address"))
        account.review_seconds.charge(DEPOSIT_SECONDS)
        job.task = asyncio.create_task(self._run(job, game, account))
        return job

    async def _run(self, job: _Job, game: StoredGame, account: Account) -> None:
        def report(progress: float) -> None:
            job.progress = progress

        async with self._lines.setdefault(account, asyncio.Lock()), self._worker:
            began = time.monotonic()
            try:
                job.outcome, seconds = await account.metered(work_out(self._store, game, report))
            except Exception as error:
                job.outcome = refusals.unavailable() if isinstance(error, Unavailable) else refusals.fault(game.code)
                seconds = time.monotonic() - began
        account.review_seconds.charge(seconds - DEPOSIT_SECONDS)
        job.task = None
        self._forget_the_oldest()

    def _forget_the_oldest(self) -> None:
        size = sum(job.size for job in self._jobs.values())
        for key in [key for key, job in self._jobs.items() if job.outcome]:
            if size > KEPT_BYTES:
                size -= self._jobs.pop(key).size
