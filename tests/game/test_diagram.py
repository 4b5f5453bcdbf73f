from random import Random

import chess
import pytest

from flagfall.game.diagram import OPENING, Diagram
from tests.support.games import played


def check(diagram, board):
    assert sorted(diagram.legal.split()) == sorted(move.uci() for move in board.legal_moves)
    assert (diagram.placement, diagram.in_check) == (board.board_fen(), board.is_check())


def test_diagrams_match_python_chess_through_random_games():
    rng = Random(1)
    for _ in range(30):
        board, diagram = chess.Board(), OPENING
        while (legal := list(board.legal_moves)) and board.ply() < 200:
            special = [move for move in legal if board.is_castling(move) or board.is_en_passant(move)]
            move = rng.choice(special or legal)
            diagram, san = diagram.played(move)
            assert san == board.san_and_push(move)
            check(diagram, board)


@pytest.mark.parametrize(
    "fen",
    [
        pytest.param("8/8/7k/Q2Q4/8/8/Q7/4K3 w - - 0 1", id="file, rank or both tell three queens apart"),
        pytest.param("4r1k1/8/8/8/8/8/N3N3/4K3 w - - 0 1", id="a pinned knight is no rival"),
        pytest.param("r3k2r/1P4P1/8/8/8/8/8/R3K2R w KQkq - 0 1", id="castling, and promotions that take a rook"),
        pytest.param("5k2/8/8/8/8/8/8/4K2R w K - 0 1", id="castling with check"),
        pytest.param("7k/8/8/K1pP3r/8/8/8/8 w - c6 0 1", id="en passant would bare the king"),
        pytest.param("7k/8/8/1pPp4/2K5/8/8/8 w - d6 0 1", id="en passant does not answer another pawn's check"),
        pytest.param("6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1", id="mate"),
    ],
)
def test_every_move_of_an_awkward_position_matches_python_chess(fen):
    for board in (chess.Board(fen), chess.Board(fen).mirror()):
        diagram = Diagram.of(board)
        check(diagram, board)
        for move in list(board.legal_moves):
            later, san = diagram.played(move)
            assert san == board.san_and_push(move)
            check(later, board)
            board.pop()


def test_castling_written_as_taking_the_rook_is_played_as_castling():
    game = played("e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1h1")
    assert (game.last_san, game.board.peek().uci()) == ("O-O", "e1g1")
    check(game.diagram, game.board)
