"""Refusing a position that no game could reach."""

import chess

from flagfall.rules.refusal import Refused


class PositionError(Refused, ValueError):
    """A bad FEN or an impossible position. The message names the cause."""


def side_name(colour: chess.Color) -> str:
    return "White" if colour == chess.WHITE else "Black"


def check_position(board: chess.Board) -> None:
    """Raises PositionError unless this is a possible position of standard chess or Chess960."""
    if board.uci_variant != "chess":
        raise PositionError(f"Flag falls are judged in standard chess and Chess960 only, not in {board.aliases[0]}.")
    if status := board.status():
        raise PositionError(f"That position is impossible: {_fault_of_position(board, status)}.")


def _fault_of_position(board: chess.Board, status: chess.Status) -> str:
    if status & chess.Status.EMPTY_BOARD:
        return "the board is empty"
    for colour in chess.COLORS:
        if (kings := len(board.pieces(chess.KING, colour))) != 1:
            return f"{side_name(colour)} has {f'{kings} kings' if kings else 'no king'}"
    if stray_pawns := board.pawns & chess.BB_BACKRANKS:
        return f"there is a pawn on {chess.square_name(chess.lsb(stray_pawns))}, on the first or last rank"
    mover, waiter = side_name(board.turn), side_name(not board.turn)
    faults = {
        chess.Status.TOO_MUCH_MATERIAL: "one side has more pieces than eight pawns and their promotions allow",
        chess.Status.OPPOSITE_CHECK: f"{waiter} is in check, but it is {mover}'s move",
        chess.Status.IMPOSSIBLE_CHECK: f"no move could have put {mover} in check that way",
        chess.Status.INVALID_CASTLING_RIGHTS: "a king or rook with a castling right is not on its first square "
        "(for Chess960, give the rooks' files, as in HAha)",
        chess.Status.INVALID_EP_SQUARE: f"en passant is allowed, but {waiter} cannot just have passed that square",
    }
    return next((fault for flag, fault in faults.items() if status & flag), "it breaks the rules of chess")
