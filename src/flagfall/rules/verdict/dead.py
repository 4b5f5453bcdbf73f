"""Dead positions, in which neither side can mate (FIDE Article 5.2.2)."""

import chess

from flagfall.rules.movegen.geometry import forward
from flagfall.rules.movegen.moves import in_check, legal_moves
from flagfall.rules.movegen.state import State
from flagfall.rules.verdict.budget import Budget
from flagfall.rules.verdict.solver import find_mate

_BUDGET = Budget(positions=4_000)


def may_be_dead(state: State) -> bool:
    """A test of microseconds that ordinary positions fail. It may miss a dead one, which then ends another way."""
    _, us, them, pawns, knights, _, rooks_and_queens, _, _, turn, _, _, _ = state
    if not knights | rooks_and_queens and (forward(pawns & us, turn) & pawns & them).bit_count() >= 3:
        return True
    # The other common case: the only answer to a check takes the last piece, or stalemates.
    return (us | them).bit_count() <= 6 and in_check(state) and len(legal_moves(state)) == 1


def is_dead(board: chess.Board) -> bool:
    """Whether it is proved that neither side can ever mate."""
    return all(find_mate(board, colour, _BUDGET).can_mate is False for colour in chess.COLORS)
