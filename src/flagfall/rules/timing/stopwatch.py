"""The time that one turn has taken."""

from msgspec import Struct


class Stopwatch(Struct, frozen=True):
    """Counts from `running_from`, which may lie ahead, on top of `spent_ms`. It is stopped while that is None."""

    spent_ms: int = 0
    running_from: int | None = None

    def elapsed(self, now: int) -> int:
        if self.running_from is None:
            return self.spent_ms
        return self.spent_ms + max(0, now - self.running_from)

    def stopped(self, at: int) -> "Stopwatch":
        return Stopwatch(self.elapsed(at))

    def started(self, at: int) -> "Stopwatch":
        return Stopwatch(self.spent_ms, at) if self.running_from is None else self

    def skipping(self, since: int, until: int) -> "Stopwatch":
        """Returns a stopwatch that does not count the time between those instants."""
        if self.running_from is None or self.running_from >= until:
            return self
        return Stopwatch(self.spent_ms, min(until, self.running_from + until - since))

    def reaches(self, limit_ms: int) -> int | None:
        """The instant at which it will show `limit_ms`; None while it is stopped."""
        return None if self.running_from is None else self.running_from + limit_ms - self.spent_ms
