"""Keeping visitors who reload a page without a break from delaying moves."""

from collections.abc import Callable
from typing import NamedTuple

from cachetools import TLRUCache

from flagfall.infra import metrics
from flagfall.rules.timing.units import SECOND
from flagfall.web.server.edge.limits import FREE_RELOADS, LONGEST_RELOAD_PAUSE_SECONDS, RELOAD_PAUSE_SECONDS

BREAK_MS = 2000
PLAY_LASTS_MS = 10_000
MOST_REMEMBERED = 10_000


def _moves_stored() -> float:
    return next(iter(metrics.MOVES.collect())).samples[0].value


class _Run(NamedTuple):
    requests: int
    ends_at: int


class Reloads:
    """Paces visitors who ask for a page again as soon as they are answered, since a few keep the event loop busy.

    While games are being played, such requests take turns, however many send them. None is refused, and the wait has a
    bound, since a crowd that shares an address looks like one visitor.
    """

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._runs: TLRUCache[int, _Run, int] = TLRUCache(MOST_REMEMBERED, lambda _, run, _now: run.ends_at, now)
        self._last_turn_at = 0
        self._moves, self._in_play_until = _moves_stored(), 0

    def pause_for(self, address: str, credentials: str, path: str) -> float:
        """Counts the request, and returns the seconds that it must wait."""
        visit = hash((address, credentials, path))  # The texts themselves can be large.
        now, requests, wait = self._now(), self._runs.get(visit, _Run(0, 0)).requests + 1, 0.0
        if requests > FREE_RELOADS and self._is_in_play():
            wait = min(max(0, self._last_turn_at - now) / SECOND + RELOAD_PAUSE_SECONDS, LONGEST_RELOAD_PAUSE_SECONDS)
            self._last_turn_at = now + round(wait * SECOND)
        # The wait is no break.
        self._runs[visit] = _Run(requests, now + round(wait * SECOND) + BREAK_MS)
        return wait

    def _is_in_play(self) -> bool:
        if (moves := _moves_stored()) != self._moves:
            self._moves, self._in_play_until = moves, self._now() + PLAY_LASTS_MS
        return self._now() < self._in_play_until
