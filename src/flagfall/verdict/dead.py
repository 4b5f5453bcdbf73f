"""Dead positions, in which neither side can mate (FIDE Article 5.2.2)."""

import chess

from flagfall.verdict.budget import Budget
from flagfall.verdict.solver import find_mate

_BUDGET = Budget(positions=4_000)


def may_be_dead(board: chess.Board) -> bool:
    """A test of microseconds that ordinary positions fail. It may miss a dead one, which then ends another way."""
    white, black = board.pawns & board.occupied_co[chess.WHITE], board.pawns & board.occupied_co[chess.BLACK]
    rams = white << 8 & black
    mobile = board.knights | board.rooks | board.queens
    if rams.bit_count() >= 3 and not mobile:
        return True
    # The other common case: the only answer to a check takes the last piece, or stalemates.
    return board.occupied.bit_count() <= 6 and board.is_check() and board.legal_moves.count() == 1


def is_dead(board: chess.Board) -> bool:
    """True only when it is proved."""
    return all(find_mate(board, colour, _BUDGET).can_mate is False for colour in chess.COLORS)
