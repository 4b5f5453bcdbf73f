"""Berserk: one side, or both, playing on half the time with nothing a move."""

from msgspec import Struct
from msgspec.structs import replace

from flagfall.rules.timing.control import Period, TimeControl
from flagfall.rules.timing.online import Balance, OnlineClock
from flagfall.rules.timing.stopwatch import Stopwatch


class Berserkers(Struct, frozen=True):
    """Which sides of a game have gone berserk."""

    white: bool = False
    black: bool = False

    def of(self, is_white: bool) -> bool:
        return self.white if is_white else self.black

    def joined_by(self, is_white: bool) -> "Berserkers":
        return Berserkers(self.white or is_white, self.black or not is_white)

    def control_of(self, is_white: bool, control: TimeControl) -> TimeControl:
        """What that side plays under, in a game that was made with `control`."""
        return halved(control) if self.of(is_white) else control


NOBODY = Berserkers()


def halved(control: TimeControl) -> TimeControl:
    """Returns the control with half of every period, and with no increment or delay for a player to live on."""
    return TimeControl(tuple(Period(period.base_ms // 2, moves=period.moves) for period in control.periods))


class BerserkClock(OnlineClock, frozen=True):
    """The clock of a game in which a side has gone berserk.

    It is a class of its own, so that other games pay nothing for it. Lag is allowed for as in other games.
    """

    sides: Berserkers = NOBODY

    def handed_over(self, balance: Balance) -> OnlineClock:
        return replace(self, mover=self.waiter, waiter=balance, plies=self.plies + 1, turn=Stopwatch())

    def with_turn(self, turn: Stopwatch) -> OnlineClock:
        return replace(self, turn=turn)

    def _movers_control(self) -> TimeControl:
        return self.sides.control_of(self.plies % 2 == 0, self.control)


def berserkers(clock: OnlineClock) -> Berserkers:
    return clock.sides if isinstance(clock, BerserkClock) else NOBODY


def gone_berserk(clock: OnlineClock, is_white: bool) -> BerserkClock:
    """Returns the clock with the time halved for a side that has not moved yet. Its first move's limit runs on."""
    mover, waiter, half = clock.mover, clock.waiter, halved(clock.control).first.base_ms
    if is_white == (clock.plies % 2 == 0):
        mover = replace(mover, remaining_ms=half)
    else:
        waiter = replace(waiter, remaining_ms=half)
    sides = berserkers(clock).joined_by(is_white)
    return BerserkClock(clock.control, clock.first_move_ms, mover, waiter, clock.plies, clock.turn, sides)
