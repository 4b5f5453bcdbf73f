import chess
import chess.variant
import pytest

from flagfall import judge_timeout
from flagfall.rules.pgn.fen import read_fen
from flagfall.rules.verdict.budget import Budget
from flagfall.rules.verdict.position import PositionError
from flagfall.rules.verdict.timeout import judge_by_every_rule

WIN, DRAW = "1-0", "1/2-1/2"


@pytest.mark.parametrize(
    ("fen", "fide", "lichess", "chesscom", "uschess"),
    [
        (chess.STARTING_FEN, WIN, WIN, WIN, WIN),
        ("3qk3/8/8/8/8/8/8/4K3 b - -", DRAW, DRAW, DRAW, DRAW),
        ("r6k/8/7K/4N3/8/8/8/qr6 b - -", WIN, WIN, DRAW, DRAW),
        ("4k3/8/8/8/8/8/8/1N2K1N1 b - -", WIN, WIN, WIN, DRAW),
        ("4k3/7p/8/8/8/8/8/1N2K1N1 b - -", WIN, WIN, WIN, WIN),
        ("4k3/8/8/8/8/8/P7/1N2K1N1 b - -", WIN, WIN, WIN, WIN),
        ("2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - -", DRAW, WIN, WIN, WIN),
        ("6Qk/8/8/8/8/8/8/K7 b - -", DRAW, WIN, WIN, WIN),
        ("8/8/8/8/8/p2N4/k1K5/8 w - -", WIN, WIN, DRAW, WIN),  # 1.Nb4+ Ka1 2.Kc1 a2 3.Nc2#
        ("8/8/8/8/1N6/p7/k1K5/8 b - -", WIN, WIN, DRAW, WIN),
    ],
)
def test_black_flags_under_each_rule(fen, fide, lichess, chesscom, uschess):
    board = chess.Board(fen)
    for position, flagged, win in (board, chess.BLACK, WIN), (board.mirror(), chess.WHITE, "0-1"):
        verdicts = judge_by_every_rule(position, flagged, Budget(8000))
        expected = [win if result == WIN else DRAW for result in (fide, lichess, chesscom, uschess)]
        assert [verdict.result for verdict in verdicts.values()] == expected


def test_undecided_leaves_the_loss_standing_and_says_so():
    verdict = judge_timeout(chess.Board("8/8/3n4/3k4/8/8/8/1N2K3 b - -"), chess.BLACK, positions=5)
    assert (verdict.result, verdict.decided, verdict.can_mate) == (WIN, False, None)
    assert "The loss on time stands" in verdict.reason


@pytest.mark.parametrize("rules", ["fide", "lichess", "chesscom", "uschess"])
def test_a_mate_or_stalemate_on_the_board_outranks_the_flag(rules):
    assert judge_timeout(chess.Board("R5k1/5ppp/8/8/8/8/8/K7 b - -"), chess.WHITE, rules).result == WIN
    assert judge_timeout(chess.Board("7k/5Q2/8/8/8/8/8/K7 b - -"), chess.BLACK, rules).result == DRAW


def test_the_board_is_left_as_it_was():
    board = chess.Board()
    board.push_san("e4")
    before = board.fen(), list(board.move_stack)
    assert judge_timeout(board, chess.WHITE).result == "0-1"
    assert (board.fen(), board.move_stack) == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((chess.Board(), chess.WHITE, "fifa"), "fide, lichess, chesscom, uschess"),
        ((chess.Board(), "black"), "chess.WHITE or chess.BLACK"),
        ((chess.variant.AtomicBoard(), chess.WHITE), "Atomic"),
        ((chess.Board(None), chess.WHITE), "empty"),
    ],
)
def test_bad_arguments_are_value_errors(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        judge_timeout(*arguments)


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("", "empty"),
        ("k" * 3000, "longer than 2,000"),
        ("4k3/8/8/8/8/8/4K3 w - -", "has 7"),
        ("4k3/8/8/8/8/8/8/4K4 w - -", "rank 1 has 9 squares"),
        ("4k3/8/8/8/8/8/8/4X3 w - -", "'X' is not a piece"),
        ("4k3/8/8/8/8/8/8/4K3", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w Z -", "castling"),
        ("4k3/8/8/8/8/8/8/4K3 w - z9", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - x 1", "half-move"),
        ("8/8/8/8/8/8/8/4K3 w - -", "Black has no king"),
        ("4k3/8/8/8/8/8/8/K3K3 w - -", "White has 2 kings"),
        ("P3k3/8/8/8/8/8/8/4K3 w - -", "pawn on a8"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", "more pieces"),
        ("4k3/8/8/8/8/8/8/K3R3 w - -", "Black is in check, but it is White's move"),
        ("4k3/8/3N1N2/8/8/8/8/K7 b - -", "in check that way"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", "en passant"),
    ],
)
def test_a_bad_fen_or_impossible_position_names_its_cause(fen, cause):
    with pytest.raises(PositionError, match=cause):
        read_fen(fen)
