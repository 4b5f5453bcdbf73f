"""Keeping visitors who reload a page without a break from delaying moves."""

from collections.abc import Callable

from cachetools import TTLCache

from flagfall.infra import metrics
from flagfall.web.server.edge.limits import FREE_RELOADS, RELOAD_PAUSE_SECONDS

BREAK_MS = 1000
PLAY_LASTS_MS = 10_000
MOST_REMEMBERED = 10_000


def _moves_stored() -> float:
    return next(iter(metrics.MOVES.collect())).samples[0].value


class Reloads:
    """Slows down clients that reload a page without a pause.

    However cheap a page is, a few who ask again as soon as they are answered keep the event loop always busy. So while
    games are being played, such a request is made to wait. None is refused, and none waits for another, so a crowd that
    shares an address and opens one page loses only one pause.
    """

    def __init__(self, now: Callable[[], int], moves_stored: Callable[[], float] = _moves_stored) -> None:
        self._now, self._moves_stored = now, moves_stored
        self._runs: TTLCache[int, int, int] = TTLCache(MOST_REMEMBERED, BREAK_MS, now)
        self._moves, self._in_play_until = moves_stored(), 0

    def pause_for(self, address: str, credentials: str, path: str) -> float:
        """Counts the request, and returns the seconds that it must wait."""
        visit = hash((address, credentials, path))  # The texts themselves can be large.
        self._runs[visit] = run = self._runs.get(visit, 0) + 1
        return RELOAD_PAUSE_SECONDS if run > FREE_RELOADS and self._is_in_play() else 0

    def _is_in_play(self) -> bool:
        if (moves := self._moves_stored()) != self._moves:
            self._moves, self._in_play_until = moves, self._now() + PLAY_LASTS_MS
        return self._now() < self._in_play_until
