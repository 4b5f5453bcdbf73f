"""How long a search may go on."""

from collections.abc import Callable
from dataclasses import dataclass

DEFAULT_POSITIONS = 60_000
MAX_POSITIONS = 300_000
"""No search looks at more, whatever it is allowed: this is what keeps it under 300 MB."""


@dataclass(frozen=True, slots=True)
class Budget:
    """A count of positions gives the same answer on any machine, however busy. `stop` can end a search sooner."""

    positions: int = DEFAULT_POSITIONS
    stop: Callable[[], bool] | None = None


class OutOfBudgetError(Exception):
    pass


class Meter:
    """What one question has spent so far."""

    def __init__(self, budget: Budget) -> None:
        self.spent = 0
        self._limit = min(budget.positions, MAX_POSITIONS)
        self._stop = budget.stop

    def allow(self, positions: int) -> int:
        """Returns how many of these positions the budget still allows. Raises OutOfBudgetError if none."""
        if self.spent >= self._limit or (self._stop is not None and self._stop()):
            raise OutOfBudgetError
        return min(positions, self._limit - self.spent)

    def spend(self, positions: int) -> None:
        self.spent += self.allow(positions)
