"""Whether a player who ran out of time loses or draws."""

import chess


def winner_on_time(board: chess.Board, flagged: chess.Color) -> chess.Color | None:
    """The opponent wins, unless they lack the material to mate (Lichess's rule). None is a draw."""
    return None if board.has_insufficient_material(not flagged) else not flagged
