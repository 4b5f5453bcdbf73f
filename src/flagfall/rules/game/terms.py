"""What is fixed when a game is made."""

from dataclasses import dataclass

import chess

from flagfall.rules.timing.control import Kind, TimeControl
from flagfall.rules.verdict.timeout import Rules


@dataclass(frozen=True, slots=True)
class Allows:
    """What the players may ask for, besides a draw. The rules add conditions, such as no takeback in a rated game."""

    abort: bool = False
    takeback: bool = False
    claim: bool = False
    """Claiming the game from an opponent who has left."""
    rematch: bool = False
    berserk: bool = False


SINGLE_GAME_ALLOWS = Allows(abort=True, takeback=True, claim=True, rematch=True)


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
    tournament: str | None
    created_at: int
    timeout_rules: Rules = Rules.FIDE
    aborts_if_unplayed: bool = False
    """Whether missing the limit on a first move aborts the game. Otherwise it loses."""
    allows: Allows = Allows()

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
