"""The server's time, and the noticing of outages."""

import time
from collections.abc import Callable

from flagfall.timing.units import SECOND

BEAT = SECOND
LONGEST_GAP = 5 * SECOND


def wall_ms() -> int:
    return time.time_ns() // 1_000_000


def steady_ms() -> int:
    return time.monotonic_ns() // 1_000_000


class Timekeeper:
    """Time of day that runs on the steady clock, so that a small correction to the system's cannot cost a player.

    The steady clock stops during sleep on most systems and the wall clock does not, so the two drifting apart is an
    outage too. It is noticed by whoever next asks the time, and so before any overdue timer can act.
    """

    def __init__(self, wall: Callable[[], int] = wall_ms, steady: Callable[[], int] = steady_ms) -> None:
        self._wall, self._steady = wall, steady
        self._offset = wall() - steady()
        self._last = wall()
        self.on_outage: Callable[[int], None] = lambda since: None

    def now(self) -> int:
        """Must be asked at least every `BEAT`."""
        steady, wall = self._steady(), self._wall()
        since, now = self._last, steady + self._offset
        if now - since <= LONGEST_GAP and abs(wall - now) <= LONGEST_GAP:
            self._last = now
            return now
        self._offset, self._last = wall - steady, wall
        self.on_outage(since)
        return wall
