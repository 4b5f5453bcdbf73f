"""What the position alone decides: the legal moves, and the endings that need no claim."""

import chess

from flagfall.game.ending import Reason
from flagfall.refusal import Refused

SHORTEST_THREEFOLD_PLIES = 8
PLAIN_UCI = [[origin + target for target in chess.SQUARE_NAMES] for origin in chess.SQUARE_NAMES]


def legal_moves(board: chess.Board) -> str:
    moves = board.generate_legal_moves()
    return " ".join([move.uci() if move.promotion else PLAIN_UCI[move.from_square][move.to_square] for move in moves])


def legal_move(board: chess.Board, legal: str, uci: str) -> chess.Move:
    if uci in legal.split():
        return chess.Move.from_uci(uci)
    try:
        # Castling may also be written as the king taking its rook.
        move = board.parse_uci(uci)
    except chess.InvalidMoveError:
        raise Refused("That is not a move. Write it like e2e4, or e7e8q to promote.") from None
    except chess.IllegalMoveError:
        move = chess.Move.null()
    if not move:
        raise Refused(f"{uci} is not legal in this position.")
    return move


def ending_on_the_board(board: chess.Board, *, can_move: bool) -> Reason | None:
    if not can_move:
        return Reason.MATE if board.is_check() else Reason.STALEMATE
    if board.is_insufficient_material():
        return Reason.INSUFFICIENT_MATERIAL
    if board.halfmove_clock >= 100:
        return Reason.FIFTY_MOVES
    if board.halfmove_clock >= SHORTEST_THREEFOLD_PLIES and board.is_repetition(3):
        return Reason.REPETITION
    return None
