"""Days a move: the clock of a correspondence game, and the holidays that stop it."""

from collections.abc import Iterable
from datetime import datetime, tzinfo

from msgspec import Struct

from flagfall.rules.refusal import Refused
from flagfall.rules.timing.control import Kind, TimeControl
from flagfall.rules.timing.online import TOO_LATE, Balance, OnlineClock, Reading
from flagfall.rules.timing.stopwatch import Stopwatch
from flagfall.rules.timing.units import DAY, SECOND

HOLIDAY_DAYS_A_YEAR = 30
AFTER_AN_OUTAGE = DAY


def days_a_move(days: int) -> TimeControl:
    return TimeControl(kind=Kind.CORRESPONDENCE, move_ms=days * DAY)


def turn_due_at(deadline: int, control: TimeControl) -> Stopwatch:
    """The turn that runs out at `deadline`. After a holiday or an outage, that is all that is known of it."""
    return Stopwatch(0, deadline - control.move_ms)


class CorrespondenceClock(OnlineClock, frozen=True):
    """Every move has the same time, the first too. Nothing is saved up, and lag does not matter."""

    @property
    def deadline(self) -> int | None:
        return self.turn.reaches(self.control.move_ms)

    def pressed(self, now: int, thought_ms: int | None = None) -> OnlineClock:
        if self.is_late(now):
            raise Refused(TOO_LATE)
        return self.handed_over(Balance(self._left(now), 0))

    def reading(self, now: int) -> Reading:
        sides = self._left(now), self.control.move_ms
        white, black = reversed(sides) if self.plies % 2 else sides
        return Reading(white, black, self.deadline is not None, 0, None)

    def _left(self, now: int) -> int:
        """It includes what is left of a holiday."""
        deadline = self.deadline
        return max(0, self.control.move_ms - self.turn.spent_ms if deadline is None else deadline - now)


class Holiday(Struct, frozen=True):
    starts_at: int
    ends_at: int

    @property
    def days(self) -> int:
        """A day that has begun counts whole."""
        return -((self.starts_at - self.ends_at) // DAY)

    def moved(self, by: int) -> "Holiday":
        return Holiday(self.starts_at + by, self.ends_at + by)


def holiday_days_left(taken: Iterable[Holiday], now: int, zone: tzinfo) -> int:
    """A holiday counts in the calendar year in which it begins."""

    def year(instant: int) -> int:
        return datetime.fromtimestamp(instant / SECOND, zone).year

    return max(0, HOLIDAY_DAYS_A_YEAR - sum(one.days for one in taken if year(one.starts_at) == year(now)))
