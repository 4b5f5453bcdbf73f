"""A position to solve, and the judging of an attempt at it."""

import hashlib
from collections.abc import Sequence
from enum import StrEnum

import chess
from msgspec import Struct

from flagfall.rules.game.typed_moves import read_move

KEY_LENGTH = 12


class Origin(StrEnum):
    STARTER = "starter"
    CLUB = "club"
    IMPORTED = "imported"


class Puzzle(Struct, frozen=True):
    key: str
    """The same for the same position, whichever game or file it came from."""
    fen: str
    """The position before the opponent's last move."""
    moves: tuple[str, ...]
    """In UCI: the opponent's last move, and then the solution with its replies."""
    asked: int
    """How many moves the solver must find. The rest of the line is only shown."""
    rating: int
    origin: Origin
    credit: str = ""
    game_id: str | None = None

    @property
    def id(self) -> str:
        """Each club game has its own copy of a position, as one of them may be hidden while another is not."""
        return _digest(self.key + self.game_id) if self.game_id else self.key

    def board(self, plies: int = 0) -> chess.Board:
        """The position to solve, or the one so many plies into the solution."""
        board = chess.Board(self.fen)
        for uci in self.moves[: plies + 1]:
            board.push_uci(uci)
        return board

    @property
    def mate_in(self) -> int | None:
        return self.asked if self.board(2 * self.asked - 1).is_checkmate() else None


def key_of(board: chess.Board) -> str:
    return _digest(board.epd())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:KEY_LENGTH]


class Attempt(Struct, frozen=True):
    line: tuple[str, ...]
    """All that the solver may now see of `Puzzle.moves`. It ends in their own mate, if they found another."""
    reached: int
    """The index in `line` of the move just found or missed."""
    solved: bool | None
    """None while there is more to find."""
    mistake: str | None = None
    """The wrong move, in SAN."""


def judge(puzzle: Puzzle, tries: Sequence[str], give_up: bool = False) -> Attempt:
    """Judges the solver's own moves so far, as typed or in UCI. Any mate is right. An illegal move is refused."""
    board, step = puzzle.board(), 1
    for text in tries:
        move = read_move(board, text)
        san = board.san_and_push(move)
        if board.is_checkmate():
            return Attempt((*puzzle.moves[:step], move.uci()), step, True)
        if move.uci() != puzzle.moves[step]:
            return Attempt(puzzle.moves, step, False, san)
        if step == 2 * puzzle.asked - 1:
            return Attempt(puzzle.moves, step, True)
        board.push_uci(puzzle.moves[step + 1])
        step += 2
    return Attempt(puzzle.moves, step, False) if give_up else Attempt(puzzle.moves[:step], max(0, step - 2), None)
