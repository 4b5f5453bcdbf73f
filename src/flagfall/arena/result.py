"""All that an arena knows of a game."""

from dataclasses import dataclass

import chess

from flagfall.arena.sheet import SHORTEST_PAID_DRAW_PLIES, Outcome
from flagfall.game.ending import Ending


@dataclass(frozen=True, slots=True)
class Pairing:
    game: str
    white: str
    black: str

    @property
    def players(self) -> tuple[str, str]:
        return self.white, self.black


@dataclass(frozen=True, slots=True)
class Result:
    pairing: Pairing
    ending: Ending
    plies: int

    def outcome(self, colour: chess.Color) -> Outcome:
        if self.ending.winner is None:
            return Outcome.QUICK_DRAW if self.plies < SHORTEST_PAID_DRAW_PLIES else Outcome.DRAW
        return Outcome.WIN if self.ending.winner == colour else Outcome.LOSS
