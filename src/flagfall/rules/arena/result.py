"""All that an arena knows of a game."""

from dataclasses import dataclass

import chess

from flagfall.rules.arena.score_sheet import SHORTEST_BERSERK_WIN_PLIES, SHORTEST_PAID_DRAW_PLIES, Outcome
from flagfall.rules.game.ending import Ending
from flagfall.rules.timing.berserk import NOBODY, Berserkers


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
    berserk: Berserkers = NOBODY

    def outcome(self, colour: chess.Color) -> Outcome:
        if self.ending.winner is None:
            return Outcome.QUICK_DRAW if self.plies < SHORTEST_PAID_DRAW_PLIES else Outcome.DRAW
        return Outcome.WIN if self.ending.winner == colour else Outcome.LOSS

    def earns_bonus(self, colour: chess.Color) -> bool:
        return self.berserk.of(colour) and self.ending.winner == colour and self.plies >= SHORTEST_BERSERK_WIN_PLIES
