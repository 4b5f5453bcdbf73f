from random import Random

import chess
import pytest

from flagfall.rules.game.board import ending_on_the_board, legal_move
from flagfall.rules.game.diagram import OPENING, Diagram
from flagfall.rules.game.ending import Reason
from flagfall.rules.refusal import Refused
from tests.support.games import played


def check(diagram, board):
    assert sorted(diagram.legal.split()) == sorted(move.uci() for move in board.legal_moves)
    assert (diagram.placement, diagram.in_check) == (board.board_fen(), board.is_check())
    assert len(diagram.earlier) == board.halfmove_clock
    assert board.is_repetition(diagram.times_seen) and not board.is_repetition(diagram.times_seen + 1)


def undoes(move, earlier):
    return (move.from_square, move.to_square) == (earlier.to_square, earlier.from_square)


def test_diagrams_match_python_chess_through_random_games():
    rng = Random(1)
    for _ in range(30):
        board, diagram = chess.Board(), OPENING
        while (legal := list(board.legal_moves)) and board.ply() < 200:
            special = [move for move in legal if board.is_castling(move) or board.is_en_passant(move)]
            back = [move for move in legal if board.ply() > 1 and undoes(move, board.move_stack[-2])]
            move = rng.choice(special or (back if rng.random() < 0.6 else []) or legal)
            diagram, san = diagram.played(move.uci())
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
            later, san = diagram.played(move.uci())
            assert san == board.san_and_push(move)
            check(later, board)
            board.pop()


def test_castling_written_as_taking_the_rook_is_played_as_castling():
    game = played("e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1h1")
    assert (game.last_san, game.moves[-1]) == ("O-O", "e1g1")
    check(game.diagram, game.board)


def test_rook_that_goes_from_the_kings_square_to_the_corner_does_not_castle():
    assert legal_move(Diagram.of(chess.Board("6k1/8/8/8/8/8/K7/4R3 w - - 0 1")), "e1h1") == "e1h1"
    with pytest.raises(Refused, match="e1h1 is not legal"):
        legal_move(Diagram.of(chess.Board("6k1/8/8/8/8/8/8/4K2R w - - 0 1")), "e1h1")


@pytest.mark.parametrize(("rook", "ending"), [("r", Reason.REPETITION), ("n", None)])
def test_en_passant_counts_in_a_repetition_only_if_it_is_legal(rook, ending):
    diagram = Diagram.of(chess.Board(f"7k/2p5/8/K2P3{rook}/8/8/8/1N6 b - - 0 1"))
    for uci in ["c7c5", *["b1c3", "h8g8", "c3b1", "g8h8"] * 2]:
        diagram, _ = diagram.played(uci)
    assert ending_on_the_board(diagram) is ending
