"""What is fixed when a game is made."""

from dataclasses import dataclass

import chess

from flagfall.rules.timing.control import Kind, TimeControl
from flagfall.rules.verdict.timeout import Rules


@dataclass(frozen=True, slots=True)
class Terms:
    id: str
    white: str
    black: str
    white_rating: int
    black_rating: int
    control: TimeControl
    first_move_ms: int
    rated: bool
    arena: str | None
    created_at: int
    timeout_rules: Rules = Rules.FIDE
    aborts_if_unplayed: bool = False
    """Whether missing the limit on a first move aborts the game. Otherwise it loses."""

    @property
    def players(self) -> tuple[str, str]:
        return self.white, self.black

    @property
    def is_correspondence(self) -> bool:
        return self.control.kind is Kind.CORRESPONDENCE

    def player(self, colour: chess.Color) -> str:
        return self.white if colour else self.black

    def rating(self, colour: chess.Color) -> int:
        return self.white_rating if colour else self.black_rating

    def colour_of(self, player: str | None) -> chess.Color | None:
        return chess.WHITE if player == self.white else chess.BLACK if player == self.black else None
