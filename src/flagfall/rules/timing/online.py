"""The clock of a game over a network, with free first moves and a bounded refund of lag.

Otherwise it keeps time as `Clock` does, and a test holds it to that. Going through one would add a twentieth to a move.
"""

from typing import Self

from msgspec import Struct

from flagfall.i18n import msg
from flagfall.rules.refusal import Refused
from flagfall.rules.timing.control import TimeControl
from flagfall.rules.timing.stopwatch import Stopwatch
from flagfall.rules.timing.units import SECOND

UNTIMED_PLIES = 2
LONGEST_FLAG_WAIT = 2 * SECOND
STARTING_GAINS = 3
MOST_GAINS = 7
TOO_LATE = msg("That move came too late: your time had run out.")


def lag_gain(control: TimeControl) -> int:
    """What a player's lag allowance gains with each move."""
    return min(SECOND, 150 + (control.first.base_ms + 40 * control.first.increment_ms) * 4 // 1000)


def starting_ms(control: TimeControl) -> int:
    """The time that each side starts with. 0+1 starts with one increment, or it would flag at once."""
    first = control.first
    return first.base_ms if first.base_ms + first.delay_ms else first.increment_ms


class Balance(Struct, frozen=True):
    """What one player has at the start of a turn."""

    remaining_ms: int
    allowance_ms: int


class Reading(Struct, frozen=True):
    """What a page needs to draw both clocks from one instant on."""

    white_ms: int
    black_ms: int
    running: bool
    hold_ms: int
    """How long until the mover's time, or first-move limit, starts to fall."""
    first_move_ms: int | None
    """What is left of the first-move limit; None once both sides have moved."""


class OnlineClock(Struct, frozen=True):
    control: TimeControl
    first_move_ms: int
    mover: Balance
    waiter: Balance
    plies: int = 0
    turn: Stopwatch = Stopwatch()

    @classmethod
    def new(cls, control: TimeControl, first_move_ms: int) -> Self:
        balance = Balance(starting_ms(control), STARTING_GAINS * lag_gain(control))
        return cls(control, first_move_ms, balance, balance)

    @property
    def is_first_move(self) -> bool:
        return self.plies < UNTIMED_PLIES

    @property
    def deadline(self) -> int | None:
        """The first instant at which the mover has lost; None while the clock is stopped."""
        if self.is_first_move:
            return self.turn.reaches(self.first_move_ms)
        wait = min(self.mover.allowance_ms, LONGEST_FLAG_WAIT)
        return self.turn.reaches(self.mover.remaining_ms + self._delay_ms() + wait)

    def is_late(self, now: int) -> bool:
        deadline = self.deadline
        return deadline is not None and now >= deadline

    def pressed(self, now: int, thought_ms: int | None = None) -> "OnlineClock":
        """The clock after a move received at `now`. It is stopped until the move has been stored.

        `thought_ms` is the page's own claim, so it can only ever draw on the allowance.
        """
        if self.is_late(now):
            raise Refused(TOO_LATE)
        remaining, allowance = self.mover.remaining_ms, self.mover.allowance_ms
        control, move = self._movers_control(), self.plies // 2 + 1
        period, completes = control.period_of(move)
        if self.plies >= UNTIMED_PLIES:
            elapsed, gain = self.turn.elapsed(now), lag_gain(self.control)
            refund = 0 if thought_ms is None else min(max(0, elapsed - thought_ms), elapsed, allowance)
            beyond_delay = elapsed - refund - period.delay_ms
            if beyond_delay >= remaining:
                raise Refused(TOO_LATE)
            remaining += period.increment_ms - max(0, beyond_delay)
            allowance = min(allowance - refund + gain, MOST_GAINS * gain)
        if completes:
            remaining += control.period_of(move + 1)[0].base_ms
        return self.handed_over(Balance(remaining, allowance))

    def handed_over(self, balance: Balance) -> "OnlineClock":
        """The clock after a move that left the mover with `balance`."""
        return type(self)(self.control, self.first_move_ms, self.waiter, balance, self.plies + 1)

    def with_turn(self, turn: Stopwatch) -> "OnlineClock":
        return type(self)(self.control, self.first_move_ms, self.mover, self.waiter, self.plies, turn)

    def reading(self, now: int) -> Reading:
        elapsed, running_from = self.turn.elapsed(now), self.turn.running_from
        hold = 0 if running_from is None else max(0, running_from - now)
        mover, first_move = self.mover.remaining_ms, None
        if self.is_first_move:
            first_move = max(0, self.first_move_ms - elapsed)
        else:
            delay_left = self._delay_ms() - elapsed
            mover, hold = max(0, mover + min(0, delay_left)), hold + max(0, delay_left)
        white, black = (self.waiter.remaining_ms, mover) if self.plies % 2 else (mover, self.waiter.remaining_ms)
        return Reading(white, black, running_from is not None, hold, first_move)

    def _movers_control(self) -> TimeControl:
        return self.control

    def _delay_ms(self) -> int:
        return self._movers_control().period_of(self.plies // 2 + 1)[0].delay_ms
