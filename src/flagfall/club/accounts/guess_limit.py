"""The limit on guessing a password or a code."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from flagfall.i18n import Message
from flagfall.infra.rate_limit import RateLimit
from flagfall.rules.refusal import Unavailable

WRONG_BY_ADDRESS = 300
AT_ONCE = 16


class GuessLimit:
    """Limits wrong guesses by address. A try counts as wrong until it succeeds, so tries made at once take turns."""

    def __init__(self, complaint: Message, now: Callable[[], int]) -> None:
        self._now = now
        self._throttle = RateLimit(WRONG_BY_ADDRESS, complaint)
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def one_from(self, address: str) -> AsyncIterator[None]:
        """Guards one guess. It counts as wrong if the block raises, unless the fault is the server's."""
        async with self._turns.setdefault(address, asyncio.Semaphore(AT_ONCE)):
            self._throttle.take(address, self._now())
            try:
                yield
            except Unavailable:
                self._throttle.give_back(address)
                raise
            self._throttle.give_back(address)
