"""The queue and the workers of one kind of job."""

import asyncio
import logging
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple
from weakref import WeakSet, WeakValueDictionary

from flagfall.i18n import many, msg
from flagfall.infra.jobs.kind import JobFailed, JobKind, ProcessJobs, WorkerDied
from flagfall.rules.refusal import TooOften, Unavailable

if TYPE_CHECKING:
    from flagfall.infra.jobs.worker import Worker

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

RETRY_SECONDS = 10
STOPPING = msg("The club's computer is stopping.")


class JobQueue:
    """Runs jobs in the order of their arrival. No thread or process starts before a job needs it.

    A job whose worker dies is run once more, in a new one. A job that passes a limit is stopped and not run again.
    """

    def __init__(self, kind: JobKind) -> None:
        self.kind = kind
        self._threads = ThreadPoolExecutor(kind.workers, kind.name)
        self._waiting: Counter[str | None] = Counter()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._idle_timer: asyncio.TimerHandle | None = None
        self._lock = threading.Lock()
        self._workers: WeakSet[Worker] = WeakSet()
        self._idle: list[Worker] = []
        self._is_stopped = False

    async def run(self, job: Callable[[*Args], T], *args: *Args, address: str | None = None) -> T:
        """Addresses take turns, so whoever has many jobs waiting delays each of the others by one.

        Cancelling takes a job out of the queue. One that has begun runs on, within its limits.
        """
        self._check_room(address)
        self._waiting[address] += 1
        try:
            async with nullcontext() if address is None else self._turns.setdefault(address, asyncio.Lock()):
                return await asyncio.wrap_future(self.submit(job, *args))
        finally:
            self._waiting -= Counter([address])
            self._restart_idle_timer()

    def submit(self, job: Callable[[*Args], T], *args: *Args) -> Future[T]:
        """Adds a job for a caller that has no event loop, and that itself limits how many are waiting."""
        self._check_running()
        return self._threads.submit(self._do, job, args)

    def stop(self) -> None:
        """Kills the workers, even in mid-job, and does not wait. Unfinished jobs and all later ones are refused."""
        with self._lock:
            self._is_stopped = True
            for worker in self._workers:
                worker.kill()

    def close(self) -> None:
        """Stops the queue, and blocks until its threads and processes have ended."""
        self.stop()
        self._threads.shutdown()
        self._stop_idle_workers()

    def _check_running(self) -> None:
        if self._is_stopped:
            raise Unavailable(STOPPING)

    def _check_room(self, address: str | None) -> None:
        each, most = self.kind.most_waiting_each, self.kind.most_waiting
        if each and address is not None and self._waiting[address] >= each:
            raise TooOften(
                many(
                    "One address can have {count} requests of this kind waiting. Try again when one is done.",
                    count=each,
                ),
                RETRY_SECONDS,
            )
        if most and self._waiting.total() >= most:
            raise Unavailable(
                many("The server already has {count} requests of this kind to do. Try again in a minute.", count=most)
            )

    def _do(self, job: Callable[..., T], args: tuple[object, ...]) -> T:
        self._check_running()
        if not isinstance(self.kind, ProcessJobs):
            return job(*args)
        try:
            return self._in_worker(self.kind, job, args)
        except WorkerDied:
            # The system, or a person, may have killed it for no fault of the job's.
            return self._in_worker(self.kind, job, args)

    def _in_worker(self, kind: ProcessJobs, job: Callable[..., T], args: tuple[object, ...]) -> T:
        worker = self._take_worker(kind)
        try:
            result: T = worker.run(job, args)
        except JobFailed as failure:
            self._check_running()
            log.warning("A job in the queue of %s failed: %s", kind.name, failure)
            raise
        finally:
            if worker.is_reusable:
                with self._lock:
                    self._idle.append(worker)
            else:
                worker.stop()
        return result

    def _take_worker(self, kind: ProcessJobs) -> "Worker":
        # A server's start should not pay for what only a worker needs.
        from flagfall.infra.jobs.worker import Worker

        with self._lock:
            self._check_running()
            while self._idle:
                if (worker := self._idle.pop()).is_reusable:
                    return worker
                worker.stop()
            try:
                worker = Worker(kind)
            except OSError as error:
                log.warning("A worker for %s could not start: %s", kind.name, error)
                raise JobFailed(msg("The server could not start a process for that. Try again in a minute.")) from error
            self._workers.add(worker)
            return worker

    def _restart_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        if isinstance(self.kind, ProcessJobs) and self.kind.idle_seconds is not None:
            self._idle_timer = asyncio.get_running_loop().call_later(self.kind.idle_seconds, self._on_idle)

    def _on_idle(self) -> None:
        if not (self._is_stopped or self._waiting):
            self._threads.submit(self._stop_idle_workers)

    def _stop_idle_workers(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        for worker in idle:
            worker.stop()
