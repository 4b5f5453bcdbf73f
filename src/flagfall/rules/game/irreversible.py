"""Whether a move has changed what can still happen in a game."""

from itertools import islice

import chess

REPLIES_TRIED = 3


def can_be_undone(board: chess.Board) -> bool:
    """True only if the position before the last move can come up again: then both are dead, or neither is."""
    if board.halfmove_clock == 0:
        return False
    before = board.copy(stack=1)
    move = before.pop()
    quiet = (reply for reply in board.generate_legal_moves() if not board.is_zeroing(reply))
    for reply in islice(quiet, REPLIES_TRIED):
        after = board.copy(stack=False)
        after.push(reply)
        if _take_back(after, move) and _take_back(after, reply) and after.castling_rights == before.castling_rights:
            return not before.has_legal_en_passant()
    return False


def _take_back(board: chess.Board, move: chess.Move) -> bool:
    """Plays the move in reverse, if that is legal and takes nothing."""
    back = chess.Move(move.to_square, move.from_square)
    legal = board.is_legal(back) and not board.is_capture(back)
    if legal:
        board.push(back)
    return legal
