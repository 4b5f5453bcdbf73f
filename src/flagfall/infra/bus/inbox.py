"""A bounded queue between a publisher, which never waits, and one reader, which may be slow."""

import asyncio
from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")

CAPACITY = 256


class Inbox(Generic[T]):
    """It closes when its reader falls too far behind. The reader should then start again from a fresh view."""

    def __init__(self) -> None:
        self._items: deque[T] = deque()
        self._arrival: asyncio.Future[None] | None = None
        self._closed = False

    def put(self, item: T) -> None:
        if self._closed or len(self._items) >= CAPACITY:
            self.close()
            return
        self._items.append(item)
        self._wake()

    def close(self) -> None:
        self._closed = True
        self._wake()

    async def get(self) -> T | None:
        """The next item; None once it is closed and empty."""
        while not self._items and not self._closed:
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        return self._items.popleft() if self._items else None

    def _wake(self) -> None:
        if self._arrival is not None and not self._arrival.done():
            self._arrival.set_result(None)
