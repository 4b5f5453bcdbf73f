"""What the audit has to say about a game."""

from dataclasses import dataclass
from enum import StrEnum


class Obstacle(StrEnum):
    """Why a game was not judged. Each completes "3 games: ..."."""

    VARIANT = "a variant with other rules"
    BAD_START = "a bad starting position"
    BAD_MOVE = "an illegal or unreadable move"
    UNCLOSED = "a bracket lacks its other half"
    CUT_SHORT = "the moves end without a result, so some may be missing"
    NO_MOVES = "no moves are recorded"
    UNCLEAR_RESULT = "the result is missing or contradictory"
    BOTH_FLAGS = "both flags fell"
    TOO_LONG = "too long to read"
    UNDECIDED = "undecided within the search's budget"


class CannotJudge(Exception):
    def __init__(self, obstacle: Obstacle, detail: str = "") -> None:
        super().__init__(obstacle, detail)
        self.obstacle, self.detail = obstacle, detail


@dataclass(frozen=True, slots=True)
class WrongResult:
    """A game whose result on time is wrong. The fields are those of the CSV and the JSON, in order."""

    white: str
    black: str
    event: str
    site: str
    date: str
    round: str
    flagged: str
    recorded: str
    result: str
    rules: str
    fen: str
    can_mate: bool | None
    line: tuple[str, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class Outcome:
    """What the audit found in one game. With no field set, the game did not end on time."""

    judged: bool = False
    wrong: WrongResult | None = None
    obstacle: Obstacle | None = None
    detail: str = ""
    malformed_tag: str | None = None
    unknown_ending: str | None = None
    """The words that may tell how the game ended, if they were not understood."""
    dropped_castling: str = ""
