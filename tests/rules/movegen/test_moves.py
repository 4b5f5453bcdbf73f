from random import Random

import chess
import pytest

from flagfall.rules.movegen.moves import in_check, is_mate, is_safe, legal_moves
from flagfall.rules.movegen.state import CELLS, EN_PASSANT, KEY, after, board_move, state_of
from flagfall.rules.verdict.material import too_little
from tests.support.rules.positions import scattered

STARTS = [
    chess.Board(),
    chess.Board("r3k2r/1P3p2/8/2pP4/5p2/8/1p2P1P1/R3K2R w KQkq c6"),
    chess.Board("8/8/8/KPp4r/8/8/8/7k w - c6"),  # en passant would bare the king
    chess.Board("8/8/8/2k5/3Pp3/8/8/4K3 b - d3"),  # en passant takes the checker
    chess.Board("4k3/8/8/8/8/8/8/qRK4R w HB -", chess960=True),  # the castling rook is a shield
    chess.Board("nrkr3n/pppppppp/8/8/8/8/PPPPPPPP/N4KRN w Gdb -", chess960=True),
]


@pytest.mark.parametrize("start", STARTS, ids=lambda board: board.fen())
def test_random_games_have_the_moves_and_positions_of_python_chess(start):
    rng = Random(1)
    for plies in [6] * 60 + [150] * 4:
        board, state = start.copy(), state_of(start)
        for _ in range(plies):
            moves = legal_moves(state)
            assert sorted(board_move(board, move).uci() for move in moves) == sorted(m.uci() for m in board.legal_moves)
            assert in_check(state) == board.is_check()
            if not moves:
                break
            move = rng.choice(moves)
            board.push(board_move(board, move))
            state, fresh = after(state, move), state_of(board)
            assert [man & 15 for man in state[CELLS]] == [man & 15 for man in fresh[CELLS]]
            assert state[1:EN_PASSANT] == fresh[1:EN_PASSANT]
            assert state[KEY] == fresh[KEY] or board.has_pseudo_legal_en_passant()


def test_safe_and_mating_moves_are_those_of_python_chess():
    rng, mates = Random(3), 0
    for _ in range(150):
        board = scattered(rng, 12)
        state = state_of(board)
        for move in board.pseudo_legal_moves:
            ours, legal = move.from_square | move.to_square << 6 | (move.promotion or 0) << 12, board.is_legal(move)
            board.push(move)
            assert (is_safe(state, ours), is_mate(state, ours)) == (legal, legal and board.is_checkmate()), board.fen()
            mates += legal and board.is_checkmate()
            board.pop()
    assert mates


def test_an_illegal_move_is_not_written():
    with pytest.raises(ValueError, match="e2e5 is illegal"):
        board_move(chess.Board(), chess.E2 | chess.E5 << 6)


def test_key_tells_apart_turn_castling_and_en_passant():
    rest = ["w - -", "b - -", "w K -", "w Q -", "w KQ -", "w - d6"]
    assert len({state_of(chess.Board(f"4k3/8/8/3pP3/8/8/8/R3K2R {fields}"))[KEY] for fields in rest}) == len(rest)


def test_too_little_material_is_what_python_chess_calls_so():
    rng = Random(2)
    for _ in range(1500):
        board = scattered(rng, rng.randint(2, 5))
        assert too_little(state_of(board), chess.WHITE) == board.has_insufficient_material(chess.WHITE), board.fen()
