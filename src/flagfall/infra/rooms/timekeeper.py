"""The server's two times, its timers, and the noticing of stalls and outages."""

import asyncio
import sys
import time
from collections.abc import Callable
from typing import Protocol

from flagfall.rules.timing.units import SECOND

SHORTEST_STALL = SECOND // 2
LONGEST_STALL = 5 * SECOND
"""A longer gap is an outage."""
CHECK_EVERY = SECOND // 10
SMALLEST_JUMP = SECOND
"""A smaller change of the time of day is not followed, so that dates do not tremble."""


def wall_ms() -> int:
    return time.time_ns() // 1_000_000


if sys.platform == "win32":

    def steady_ms() -> int:
        """A count that nobody can set, and that goes on while the computer sleeps."""
        return time.monotonic_ns() // 1_000_000

else:
    # On Linux and macOS, `time.monotonic` stops during sleep. macOS has no CLOCK_BOOTTIME, but its
    # CLOCK_MONOTONIC, which Python does not use for that, goes on.
    _STEADY: int = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)

    def steady_ms() -> int:
        """A count that nobody can set, and that goes on while the computer sleeps."""
        return time.clock_gettime_ns(_STEADY) // 1_000_000


class Timer(Protocol):
    def cancel(self) -> None: ...


def call_later(ms: int, callback: Callable[[], object]) -> Timer:
    return asyncio.get_running_loop().call_later(ms / SECOND, callback)


class Timekeeper:
    """Gives *clock time*, on which all clocks and deadlines run, and the *time of day*, which dates records.

    Clock time never runs backwards, and setting the computer's time of day does not move it. The two are equal until
    somebody does that. A gap in clock time is noticed by whoever next asks for it, so before any overdue timer acts.
    """

    def __init__(
        self,
        wall: Callable[[], int] = wall_ms,
        steady: Callable[[], int] = steady_ms,
        call_later: Callable[[int, Callable[[], object]], Timer] = call_later,
    ) -> None:
        self._wall, self._steady, self.call_later = wall, steady, call_later
        self.on_outage: Callable[[int], None] = lambda since: None
        self.on_stall: Callable[[int, int], None] = lambda since, until: None
        self.carry_on(0, 0)

    def carry_on(self, heartbeat: int, ahead: int) -> None:
        """Continues an earlier run's clock time. Only the time of day can tell how long the server was off."""
        wall = self._wall()
        self._last = max(wall + ahead, heartbeat)
        self._offset, self._ahead = self._last - self._steady(), self._last - wall

    def now(self) -> int:
        """Clock time. `keep_checking` must be running, or an idle moment would count as a stall."""
        since, now = self._last, self._steady() + self._offset
        self._last = now
        if now - since > LONGEST_STALL:
            # A suspended virtual machine counts only part of its sleep, and the time of day knows the rest.
            self._last = max(now, self._wall() + self._ahead)
            self._offset += self._last - now
            self.on_outage(since)
        elif now - since >= SHORTEST_STALL:
            self.on_stall(since, now)
        return self._last

    def ahead(self) -> int:
        """How far clock time is ahead of the time of day. It is negative once the time of day has been set forward."""
        before, wall, after = self.now(), self._wall(), self.now()
        # The server may have stood still between these readings.
        if not before - SMALLEST_JUMP < wall + self._ahead < after + SMALLEST_JUMP:
            self._ahead = after - wall
        return self._ahead

    def of_day(self) -> int:
        ahead = self.ahead()
        return self._last - ahead

    async def keep_checking(self) -> None:
        while True:
            self.ahead()
            await asyncio.sleep(CHECK_EVERY / SECOND)

    async def sleep(self, ms: int) -> None:
        woken = asyncio.Event()
        timer = self.call_later(ms, woken.set)
        try:
            await woken.wait()
        finally:
            timer.cancel()
