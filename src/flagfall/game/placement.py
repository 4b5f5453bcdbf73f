"""The piece placement field of a FEN, kept up to date move by move."""

import chess


def placement_after(before: str, board: chess.Board) -> str:
    """Equals `board.board_fen()`, given that of the position before the last move, at a fraction of the cost.

    No move changes any rank but those that it starts and ends on: not castling, and not en passant.
    """
    move, ranks = board.peek(), before.split("/")
    for rank in {move.from_square >> 3, move.to_square >> 3}:
        text, next_square = "", rank * 8
        for square, piece in sorted(board.piece_map(mask=chess.BB_RANKS[rank]).items()):
            text += f"{square - next_square or ''}{piece.symbol()}"
            next_square = square + 1
        ranks[7 - rank] = f"{text}{rank * 8 + 8 - next_square or ''}"
    return "/".join(ranks)
