"""How hard a house player may search, given how busy the workers are and what its clock can spare."""

from flagfall.rules.timing.units import SECOND

LONGEST_WAIT = 2 * SECOND
WAITS_A_CLOCK = 40
LONGEST_SEARCH = 8 * SECOND
SEARCHES_A_CLOCK = 8
HARMLESS_SHARE = 0.25
"""The share of its patience that a player can wait before its search shrinks."""
WEIGHT_OF_LATEST = 0.1
HALF_LIFE = 5 * SECOND


def patience_ms(remaining_ms: int) -> int:
    """Returns the longest that a house player with this clock waits for a worker."""
    return min(LONGEST_WAIT, remaining_ms // WAITS_A_CLOCK)


def longest_search_ms(remaining_ms: int) -> int:
    """Returns a time limit far above what a search plans to take, which only a starved or stuck worker reaches."""
    return min(LONGEST_SEARCH, remaining_ms // SEARCHES_A_CLOCK)


class Load:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._usual_wait_ms = self._usual_search_ms = 0.0
        self._waited_at = 0

    def note_wait(self, ms: int, now: int) -> None:
        self._usual_wait_ms, self._waited_at = _blended(self._recent_wait_ms(now), ms), now

    def note_search(self, ms: int) -> None:
        self._usual_search_ms = _blended(self._usual_search_ms, ms)

    def effort(self, remaining_ms: int, backlog: int, now: int) -> float:
        """1 while waits are harmless, falling to 0 as they near the player's patience.

        Recent waits show a load that lasts. The backlog shows a sudden one, before anybody has waited long.
        """
        wait = max(self._recent_wait_ms(now), backlog * self._usual_search_ms / self._workers)
        share = wait / max(patience_ms(remaining_ms), 1)
        return min(max((1 - share) / (1 - HARMLESS_SHARE), 0.0), 1.0)

    def _recent_wait_ms(self, now: int) -> float:
        return self._usual_wait_ms * float(0.5 ** (max(now - self._waited_at, 0) / HALF_LIFE))


def _blended(usual: float, latest: int) -> float:
    return usual + (latest - usual) * WEIGHT_OF_LATEST
