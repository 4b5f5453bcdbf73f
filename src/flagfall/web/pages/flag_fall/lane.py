"""One worker process for the public, behind a rate limit and a bounded queue."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from flagfall.club.throttle import Throttle
from flagfall.live.workers import Workers
from flagfall.refusal import TooOften, Unavailable

T = TypeVar("T")

REMEMBERED = 256
RETRY_SECONDS = 10
NICENESS = 10
"""Behind the workers of live games, yet not starved on a busy machine."""


class Lane:
    """Jobs must be pure: all who ask the same thing share one answer, and only the first of them is counted.

    Addresses take turns, so whoever has many jobs waiting delays each of the others by one.
    """

    def __init__(self, jobs: str, *, a_minute: int, each: int, at_once: int, now: Callable[[], int]) -> None:
        self._throttle = Throttle(a_minute, f"One address can ask for {a_minute} {jobs} a minute.")
        self._enough = f"One address can have {each} {jobs} waiting. Try again when one is done."
        self._full = f"The server already has {at_once} {jobs} to do. Try again in a minute."
        self._each, self._at_once = each, at_once
        self._waiting: Counter[str] = Counter()
        self._own_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._now = now
        self._workers = Workers(1, niceness=NICENESS)
        self._turn = asyncio.Lock()
        self._answers: dict[tuple[object, ...], asyncio.Task[Any]] = {}

    async def ask(self, address: str, job: Callable[..., T], *arguments: object) -> T:
        question = (job, *arguments)
        if question not in self._answers:
            if self._waiting[address] >= self._each:
                raise TooOften(self._enough, RETRY_SECONDS)
            if self._waiting.total() >= self._at_once:
                raise Unavailable(self._full)
            self._throttle.take(address, self._now())
            if len(self._answers) >= REMEMBERED:
                del self._answers[next(old for old, answer in self._answers.items() if answer.done())]
            self._waiting[address] += 1
            self._answers[question] = asyncio.create_task(self._run_for(address, job, *arguments))
        answer: asyncio.Task[T] = self._answers[question]
        return await asyncio.shield(answer)

    async def run(self, job: Callable[..., T], *arguments: object) -> T:
        """Takes its turn, but is neither limited nor remembered."""
        async with self._turn:
            return await self._workers.run(job, *arguments)

    def close(self) -> None:
        self._workers.abandon()

    async def _run_for(self, address: str, job: Callable[..., T], *arguments: object) -> T:
        try:
            async with self._own_turns.setdefault(address, asyncio.Lock()):
                return await self.run(job, *arguments)
        finally:
            self._waiting -= Counter([address])
