"""The limit on a socket's messages. The socket only counts them, and asks here once in every `SOCKET_MESSAGES`."""

from collections.abc import Callable

from flagfall.infra import metrics
from flagfall.rules.timing.units import SECOND
from flagfall.web.server.edge.limits import SOCKET_SECONDS


class MessageLimit:
    __slots__ = ("_now", "_since")

    def __init__(self, now: Callable[[], int]) -> None:
        self._now, self._since = now, now()

    def is_under_way(self) -> bool:
        since, self._since = self._since, self._now()
        if is_flood := 0 <= self._since - since < SOCKET_SECONDS * SECOND:
            metrics.LIMITS_MET.labels("socket_messages").inc()
        return is_flood
