import chess
import pytest

from flagfall.verdict.timeout import winner_on_time


@pytest.mark.parametrize(
    ("fen", "winner"),
    [
        (chess.STARTING_FEN, chess.BLACK),
        ("4k3/8/8/8/8/8/8/3QK3 w - - 0 1", None),
        ("4k3/8/8/8/8/8/8/3QK3 b - - 0 1", chess.WHITE),
        ("4kn2/8/8/8/8/8/8/3QK3 w - - 0 1", None),
        ("4kn2/8/8/8/8/8/P7/4K3 w - - 0 1", chess.BLACK),
    ],
)
def test_flag_loses_unless_the_opponent_lacks_material(fen, winner):
    board = chess.Board(fen)
    assert winner_on_time(board, board.turn) is winner
