"""Work that goes on for as long as the server runs."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from flagfall.rules.refusal import Unavailable

log = logging.getLogger(__name__)

RETRY_SECONDS = 5

Work = Callable[[], Awaitable[None]]


@asynccontextmanager
async def in_background(*works: Work) -> AsyncIterator[None]:
    """Runs each in a task until the block ends, beginning it again if the database fails it."""
    tasks = [asyncio.create_task(_run(work), name=work.__qualname__) for work in works]
    try:
        # Each gets as far as its first wait, and so is listening before anything can happen.
        await asyncio.sleep(0)
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def _run(work: Work) -> None:
    while True:
        try:
            return await work()
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            return log.exception("The background work %s has stopped", work.__qualname__)
