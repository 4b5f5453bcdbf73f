"""A limit on how often something may happen."""

from collections import deque
from math import ceil

from flagfall.i18n import Message, msg, sentences
from flagfall.rules.refusal import TooOften
from flagfall.rules.timing.units import MINUTE, SECOND


class RateLimit:
    """At most `most` a minute for each key."""

    def __init__(self, most: int, complaint: Message) -> None:
        self._most = most
        self._complaint = complaint
        self._recent: dict[str, deque[int]] = {}
        self._swept_at = 0

    def take(self, key: str, now: int) -> None:
        if abs(now - self._swept_at) >= MINUTE:
            self._recent = {key: times for key, times in self._recent.items() if times and times[-1] > now - MINUTE}
            self._swept_at = now
        times = self._recent.setdefault(key, deque(maxlen=self._most))
        if len(times) == self._most and 0 <= now - times[0] < MINUTE:
            wait = ceil((times[0] + MINUTE - now) / SECOND)
            raise TooOften(sentences(self._complaint, msg("Wait a minute, then try again.")), wait)
        times.append(now)

    def give_back(self, key: str) -> None:
        """Uncounts a try that succeeded. Taking first and giving back later also limits tries made all at once."""
        if times := self._recent.get(key):
            times.pop()
