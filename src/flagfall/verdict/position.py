"""Reading a position, and refusing one that no game could reach."""

import chess

from flagfall.refusal import Refused

LONGEST_FEN = 200


class PositionError(Refused, ValueError):
    """A bad FEN or an impossible position. The message names the cause."""


def side_name(colour: chess.Color) -> str:
    return "White" if colour == chess.WHITE else "Black"


def read_fen(text: str) -> chess.Board:
    """The possible position that `text` gives. Its two counters may be missing."""
    if len(text) > LONGEST_FEN:
        raise PositionError(f"That is not a FEN: it is longer than {LONGEST_FEN} characters.")
    fields = text.split()
    if fault := _fault_of_fen(fields):
        raise PositionError(f"That is not a FEN: {fault}.")
    try:
        board = chess.Board(" ".join(fields))
    except ValueError as error:
        raise PositionError(f"That is not a FEN: {str(error).split(':')[0]}.") from None
    board.chess960 = board.has_chess960_castling_rights() and not set(fields[2]) <= set("KQkq")
    check_position(board)
    return board


def _fault_of_fen(fields: list[str]) -> str | None:
    if not fields:
        return "it is empty"
    rows = fields[0].split("/")
    if stray := next((sign for sign in fields[0] if sign not in "pnbrqkPNBRQK12345678/"), None):
        return f"{stray!r} is not a piece or a count of empty squares"
    if len(rows) != 8:
        return f"the board needs 8 ranks with / between them, and this has {len(rows)}"
    for rank, row in zip(range(8, 0, -1), rows, strict=True):
        if (width := sum(int(sign) if sign.isdigit() else 1 for sign in row)) != 8:
            return f"rank {rank} has {width} squares, not 8"
    if len(fields) < 2 or fields[1] not in ("w", "b"):
        return "the board must be followed by the side to move, w or b"
    if len(fields) > 6:
        return f"it has {len(fields)} fields, and 6 is the most"
    return None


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
