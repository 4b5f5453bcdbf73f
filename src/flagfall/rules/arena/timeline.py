"""Arena time: milliseconds since the start, less every freeze and outage.

Waits, presence and the end are all kept in arena time, so stopping this one clock moves them all.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Timeline:
    origin: int
    """The instant that is arena time zero."""
    resumed_at: int
    """No stop reaches back before this, so the same outage is never counted twice."""
    frozen_at: int | None = None

    @classmethod
    def planned(cls, start: int, now: int) -> "Timeline":
        return cls(start, min(now, start - 1))

    @property
    def is_planned(self) -> bool:
        """Whether its start still follows the time of day."""
        return self.resumed_at < self.origin and self.frozen_at is None

    def starting_at(self, start: int, now: int) -> "Timeline":
        """Keeps a planned start at `start`, until it has come. One that the time of day has jumped over is now."""
        if not self.is_planned:
            return self
        origin = start if start == self.origin else max(start, now)
        return Timeline(origin, origin) if origin <= now else Timeline.planned(origin, self.resumed_at)

    def time(self, now: int) -> int:
        return (now if self.frozen_at is None else self.frozen_at) - self.origin

    def frozen(self, at: int) -> "Timeline":
        return replace(self, frozen_at=max(at, self.resumed_at)) if self.frozen_at is None else self

    def thawed(self, now: int) -> "Timeline":
        if self.frozen_at is None:
            return self
        if self.frozen_at < self.origin:
            # A start set for seven o'clock stays there, unless it was missed.
            return Timeline(max(self.origin, now), now)
        return Timeline(self.origin + now - self.frozen_at, now)

    def after_outage(self, since: int, now: int) -> "Timeline":
        return self.frozen(since).thawed(now) if self.frozen_at is None else self
