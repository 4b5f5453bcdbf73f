"""A time control: periods, or one of the kinds that have none."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, Self

from flagfall.i18n import Message
from flagfall.rules.timing.units import MINUTE, SECOND

Form = Literal["short", "chesscom", "uschess", "pgn", "sentence"]


class Kind(StrEnum):
    """The values are stored."""

    CLOCK = "clock"
    ODDS = "odds"
    HOURGLASS = "hourglass"
    CORRESPONDENCE = "correspondence"
    UNTIMED = "untimed"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Period:
    """Time for `moves` moves, or for the rest of the game."""

    base_ms: int
    increment_ms: int = 0
    delay_ms: int = 0
    moves: int | None = None


@dataclass(frozen=True, slots=True)
class TimeControl:
    """How much time the players have. Two controls are equal if they give the same time, however they were spelled."""

    periods: tuple[Period, ...] = ()
    """A last period with a move count repeats. For odds these are White's; an hourglass has one, with its start."""
    kind: Kind = Kind.CLOCK
    black_periods: tuple[Period, ...] = ()
    """Only for odds."""
    move_ms: int = 0
    """Only for correspondence: the time for each move."""
    assumptions: tuple[Message, ...] = field(default=(), compare=False)
    """What had to be assumed in reading it."""

    @classmethod
    def of(cls, minutes: float, increment_seconds: int = 0) -> Self:
        return cls((Period(round(minutes * MINUTE), increment_seconds * SECOND),))

    @classmethod
    def with_sides(cls, white: tuple[Period, ...], black: tuple[Period, ...]) -> Self:
        return cls(white) if white == black else cls(white, Kind.ODDS, black)

    # The three below import late, because reading and writing are built on this class.

    @staticmethod
    def parse(text: str) -> "TimeControl":
        """Reads a control as people type it, or raises `TimeControlError`. Every guess is named in `warnings`."""
        from flagfall.rules.timing.reading.text import parse

        return parse(text)

    @staticmethod
    def from_pgn(tag: str) -> "TimeControl":
        """Like `parse`, for the value of a PGN `TimeControl` tag, in which bare numbers are seconds."""
        from flagfall.rules.timing.reading.text import from_pgn

        return from_pgn(tag)

    def write(self, form: Form = "short") -> str:
        """A text that reads back as this control. Raises `TimeControlError` if the form cannot hold it."""
        from flagfall.rules.timing.notation import written

        return written(self, form)

    @property
    def warnings(self) -> tuple[str, ...]:
        """What had to be assumed in reading it, in English."""
        return tuple(map(str, self.assumptions))

    @property
    def first(self) -> Period:
        return self.periods[0]

    @property
    def sides(self) -> tuple["TimeControl", "TimeControl"]:
        """White's and Black's own controls, which differ only for odds."""
        if self.kind is Kind.ODDS:
            return TimeControl(self.periods), TimeControl(self.black_periods)
        return self, self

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
