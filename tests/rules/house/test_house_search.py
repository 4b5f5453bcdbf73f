from random import Random

import chess
import pytest

from flagfall.rules.house.search import MATE_IN_SIGHT, search
from flagfall.rules.movegen.moves import legal_moves
from flagfall.rules.movegen.state import board_move, state_of
from tests.support.rules.positions import scattered


def best(board, positions, liked=None, by=0):
    state = state_of(board)
    leanings = {move: by * (board.san(board_move(board, move)) == liked) for move in legal_moves(state)}
    choice = search(state, leanings, set(), positions)
    return board.san(board_move(board, choice.move)), choice.score


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        ("r3k3/8/8/3N4/8/8/P7/4K3 w - -", "Nc7+"),  # a fork
        ("2r3k1/5ppp/8/8/8/8/2R2PPP/2R3K1 w - -", "Rxc8#"),
        ("3rr1k1/5ppp/8/8/8/8/4QPPP/4R1K1 w - -", "Qxe8+"),  # mate in two
        ("8/2q1P1k1/8/8/8/8/P7/7K w - -", "e8=N+"),
    ],
)
def test_it_finds_short_tactics(fen, move):
    assert best(chess.Board(fen), 2000)[0] == move


def test_a_leaning_decides_between_equal_moves_but_does_not_hang_a_queen():
    board = chess.Board("rnbqkb1r/pppp1ppp/5n2/4p3/4P3/3P4/PPP2PPP/RNBQKBNR w KQkq -")
    assert best(board, 0, "a3", 150)[0] == "a3"
    assert best(board, 0, "Qh5", 150)[0] != "Qh5"


def test_it_sees_a_mate_in_one_exactly_when_there_is_one():
    rng, seen = Random(1), 0
    for _ in range(300):
        board = scattered(rng, 10)
        if moves := [board.san(move) for move in board.legal_moves]:
            exists = any(move.endswith("#") for move in moves)
            move, score = best(board, 0)
            assert move.endswith("#") == exists, board.fen()
            assert score > MATE_IN_SIGHT or not exists
            seen += exists
    assert seen >= 5
