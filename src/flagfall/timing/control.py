"""A time control, held as periods."""

from dataclasses import dataclass
from typing import Self

from flagfall.timing.units import MINUTE, SECOND


@dataclass(frozen=True, slots=True)
class Period:
    """Time for `moves` moves, or for the rest of the game."""

    base_ms: int
    increment_ms: int = 0
    delay_ms: int = 0
    moves: int | None = None


@dataclass(frozen=True, slots=True)
class TimeControl:
    """One or more periods. A last period with a move count repeats."""

    periods: tuple[Period, ...]

    @classmethod
    def of(cls, minutes: float, increment_seconds: int = 0) -> Self:
        return cls((Period(round(minutes * MINUTE), increment_seconds * SECOND),))

    @property
    def first(self) -> Period:
        return self.periods[0]

    def period_of(self, move: int) -> tuple[Period, bool]:
        """The period in which a player's move (counted from 1) falls, and whether that move completes it."""
        for period in self.periods:
            if period.moves is None or move <= period.moves:
                return period, move == period.moves
            move -= period.moves
        last = self.periods[-1]
        return last, move % (last.moves or 1) == 0

    def credited_by(self, moves: int) -> int:
        """All the time one player has been given once `moves` moves are complete, delay counted like increment."""
        total = self.first.base_ms
        for move in range(1, moves + 1):
            period, completes = self.period_of(move)
            total += period.increment_ms + period.delay_ms
            if completes:
                total += self.period_of(move + 1)[0].base_ms
        return total
