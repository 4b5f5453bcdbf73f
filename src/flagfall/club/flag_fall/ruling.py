"""Every body's verdict on one flag fall, in the form that the page shows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import chess

from flagfall.club.flag_fall.question import Question
from flagfall.rules.pgn.fen import read_fen
from flagfall.rules.verdict.budget import Budget
from flagfall.rules.verdict.timeout import Rules, Verdict, judge_by_every_rule


@dataclass(frozen=True, slots=True)
class Step:
    """A move of the mating line, and the position after it."""

    number: int
    mover: chess.Color
    san: str
    uci: str
    fen: str


@dataclass(frozen=True, slots=True)
class Ruling:
    fen: str
    turn: chess.Color
    flagged: chess.Color
    verdicts: tuple[Verdict, ...]
    steps: tuple[Step, ...]

    @property
    def is_decided(self) -> bool:
        return all(verdict.decided for verdict in self.verdicts)

    @property
    def link(self) -> str:
        return Question(self.fen, "" if self.flagged == self.turn else chess.COLOR_NAMES[self.flagged]).link


def rule_on(fen: str, flagged: chess.Color, positions: int) -> Ruling:
    board = read_fen(fen)
    verdicts = judge_by_every_rule(board, flagged, Budget(positions))
    steps = tuple(_steps(board.copy(), verdicts[Rules.FIDE].line))
    return Ruling(fen, board.turn, flagged, tuple(verdicts[rules] for rules in Rules), steps)


def _steps(board: chess.Board, line: Iterable[chess.Move]) -> Iterator[Step]:
    for move in line:
        number, mover = board.fullmove_number, board.turn
        yield Step(number, mover, board.san_and_push(move), move.uci(), board.board_fen())
