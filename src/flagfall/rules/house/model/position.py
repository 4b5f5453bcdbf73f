"""A position as the model is given it: the board, its legal moves, the last few moves, and who is playing."""

from collections.abc import Sequence
from typing import NamedTuple

import chess

from flagfall.rules.movegen.moves import legal_moves
from flagfall.rules.movegen.state import State, state_of

REMEMBERED = 4


class Played(NamedTuple):
    origin: int
    target: int
    captured: bool


class MoveContext(NamedTuple):
    state: State
    moves: list[int]
    recent: Sequence[Played]
    """The latest first. It may be short or empty."""
    ply: int
    rating: int


def context_of(board: chess.Board, rating: int) -> MoveContext:
    past, recent = board.copy(stack=REMEMBERED), []
    while past.move_stack and past.peek():
        move = past.pop()
        recent.append(Played(move.from_square, move.to_square, past.is_capture(move)))
    state = state_of(board)
    return MoveContext(state, legal_moves(state), recent, board.ply(), rating)
