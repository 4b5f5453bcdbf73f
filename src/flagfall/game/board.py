"""What the position alone decides: whether a move is legal, and the endings that need no claim."""

import chess

from flagfall.game.ending import Reason
from flagfall.refusal import Refused

SHORTEST_THREEFOLD_PLIES = 8
SQUARES = {name: square for square, name in enumerate(chess.SQUARE_NAMES)}


def legal_move(board: chess.Board, legal: str, uci: str) -> chess.Move:
    """`legal` holds the board's legal moves, with spaces between."""
    if len(uci) == 4 and f" {uci} " in f" {legal} ":
        return chess.Move(SQUARES[uci[:2]], SQUARES[uci[2:]])
    try:
        # A promotion, or castling written as the king taking its rook.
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
    if not board.pawns and board.is_insufficient_material():
        return Reason.INSUFFICIENT_MATERIAL
    if board.halfmove_clock >= 100:
        return Reason.FIFTY_MOVES
    if board.halfmove_clock >= SHORTEST_THREEFOLD_PLIES and board.is_repetition(3):
        return Reason.REPETITION
    return None
