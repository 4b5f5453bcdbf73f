"""Every body's verdict on one flag fall, in the form that the page shows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import urlencode

import chess

from flagfall.verdict.budget import Budget
from flagfall.verdict.position import read_fen
from flagfall.verdict.timeout import Rules, Verdict, judge_by_every_rule

PATH = "/flag-fall"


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
        return link_to(self.fen, self.flagged)


def fen_of(board: chess.Board) -> str:
    """Keeps an en passant square that no pawn can use, and names Chess960's rooks by file, as `read_fen` needs."""
    return board.fen(en_passant="fen", shredder=board.chess960)


def link_to(fen: str, flagged: chess.Color) -> str:
    return f"{PATH}?{urlencode({'fen': fen, 'flagged': chess.COLOR_NAMES[flagged]}, safe='/')}"


def rule_on(fen: str, flagged: chess.Color, positions: int) -> Ruling:
    board = read_fen(fen)
    verdicts = judge_by_every_rule(board, flagged, Budget(positions))
    steps = tuple(_steps(board.copy(), verdicts[Rules.FIDE].line))
    return Ruling(fen, board.turn, flagged, tuple(verdicts[rules] for rules in Rules), steps)


def _steps(board: chess.Board, line: Iterable[chess.Move]) -> Iterator[Step]:
    for move in line:
        number, mover = board.fullmove_number, board.turn
        yield Step(number, mover, board.san_and_push(move), move.uci(), board.board_fen())
