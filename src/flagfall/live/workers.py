"""Worker processes, for thinking that must not hold up the event loop."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from typing import ParamSpec, TypeVar

from flagfall.live.blas import limit_to_one_thread
from flagfall.refusal import Unavailable

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

RETRY_SECONDS = 0.2
NICENESS = 5


class Workers:
    """Processes start when they are first needed."""

    def __init__(self, count: int, niceness: int = NICENESS) -> None:
        self.count = count
        self._niceness = niceness
        # The workers exit when the server's end closes, be it on purpose or because the server died.
        self._lifeline, self._servers_end = multiprocessing.Pipe(duplex=False)
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """If a worker dies, it is replaced and the job is run again."""
        while not self._servers_end.closed:
            if self._pool is None:
                limit_to_one_thread()
                # Not forked: a child must not inherit the listening socket, the folder's lock or the database.
                context = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(self.count, context, prepare_worker, (self._niceness, self._lifeline))
            pool = self._pool
            try:
                with _ctrl_c_held_back():
                    submitted = pool.submit(job, *args, **kwargs)
                return await asyncio.wrap_future(submitted)
            except BrokenProcessPool:
                if self._pool is pool and not self._servers_end.closed:
                    log.warning("A worker process died; starting another")
                    pool.shutdown(wait=False)
                    self._pool = None
                await asyncio.sleep(RETRY_SECONDS)
        raise Unavailable("The club's computer is stopping.")

    def abandon(self) -> None:
        """Ends the processes, even in mid-job, without waiting for them. This job and all later ones are refused."""
        self._servers_end.close()

    async def close(self) -> None:
        """A search can take a minute, and nobody is left to want its answer."""
        self.abandon()
        if self._pool is not None:
            await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """It goes to all of a terminal's processes. One that starts meanwhile is deaf to it during its imports too."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def prepare_worker(niceness: int, lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_when_cut, args=(lifeline,), daemon=True).start()


def _exit_when_cut(lifeline: Connection) -> None:
    wait([lifeline])
    os._exit(0)
