"""How many requests one address may make, and keep open."""

from collections import Counter
from collections.abc import Callable

from flagfall.i18n import many
from flagfall.infra import metrics
from flagfall.infra.rate_limit import RateLimit
from flagfall.rules.refusal import TooOften
from flagfall.web.server.edge.limits import RETRY_SECONDS, Limits


class AddressLimits:
    """Limits the requests of each address, counting a stream or a socket as a request that stays open."""

    def __init__(self, limits: Limits, now: Callable[[], int]) -> None:
        self._now, self._most_open = now, limits.open_by_address
        rate = limits.requests_a_minute
        self._throttle = RateLimit(rate, many("One address can make {count:,} requests a minute.", count=rate))
        self._open: Counter[str] = Counter()

    def enter(self, address: str) -> None:
        if self._open[address] >= self._most_open:
            metrics.LIMITS_MET.labels("open_requests").inc()
            raise TooOften(
                many(
                    "One address can have {count:,} requests, streams and sockets open at once.", count=self._most_open
                ),
                RETRY_SECONDS,
            )
        try:
            self._throttle.take(address, self._now())
        except TooOften:
            metrics.LIMITS_MET.labels("request_rate").inc()
            raise
        self._open[address] += 1

    def leave(self, address: str) -> None:
        self._open[address] -= 1
        if not self._open[address]:
            del self._open[address]
