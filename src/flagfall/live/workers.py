"""Worker processes, for thinking that must not hold up the event loop."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import ParamSpec, TypeVar

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

RETRY_SECONDS = 0.2


class Workers:
    """Processes start when they are first needed."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """If a worker dies, it is replaced and the job is run again."""
        while True:
            if self._pool is None:
                # Not forked: a child must not inherit the listening socket, the folder's lock or the database.
                self._pool = ProcessPoolExecutor(self._count, multiprocessing.get_context("spawn"), _prepare)
            pool = self._pool
            try:
                return await asyncio.wrap_future(pool.submit(job, *args, **kwargs))
            except BrokenProcessPool:
                if self._pool is pool:
                    log.warning("A worker process died; starting another")
                    pool.shutdown(wait=False)
                    self._pool = None
                await asyncio.sleep(RETRY_SECONDS)

    async def close(self) -> None:
        if self._pool is not None:
            await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_the_server, daemon=True).start()


def _exit_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
