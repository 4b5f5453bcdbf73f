from functools import partial
from random import Random

import chess
import pytest

from flagfall.rules.game import ruling
from flagfall.rules.game.ending import Reason
from flagfall.rules.game.irreversible import can_be_undone
from flagfall.rules.game.ruling import UNDECIDED, Ruling, rule_on_flag, rule_without_search
from flagfall.rules.game.typed_moves import board_after
from flagfall.rules.verdict.timeout import Rules, judge_timeout
from tests.support.games import LOCKED, LONE_KNIGHT


def test_ordinary_loss_on_time_needs_no_explanation():
    assert rule_on_flag(chess.Board(), Rules.FIDE) == Ruling(Reason.FLAG, chess.BLACK)


def test_win_by_a_lone_knight_is_explained_with_the_mate():
    found = rule_on_flag(chess.Board("r6k/8/7K/4N3/8/8/8/qr6 b - - 0 1"), Rules.FIDE)
    assert found.winner is chess.WHITE
    assert "For example: 1..." in str(found.explanation)
    assert str(found.explanation).endswith("#")


def test_search_that_runs_out_leaves_the_loss_standing_and_says_so(monkeypatch):
    monkeypatch.setattr(ruling, "judge_timeout", partial(judge_timeout, positions=1))
    assert rule_on_flag(board_after(LONE_KNIGHT.split()), Rules.FIDE) == Ruling(Reason.FLAG, chess.WHITE, UNDECIDED)


@pytest.mark.parametrize("rules", Rules)
def test_flag_in_a_dead_position_came_too_late_under_any_rules(rules):
    assert rule_on_flag(board_after(LOCKED.split()), rules) == Ruling(Reason.DEAD_POSITION, None)


def test_bare_king_draws_even_if_the_search_has_failed():
    assert rule_without_search(chess.Board("4k3/8/8/8/8/8/8/3QK3 w - -"), Rules.FIDE) == Ruling(Reason.FLAG, None)


@pytest.mark.parametrize(
    ("fen", "uci", "undoable"),
    [
        ("4k3/8/8/p7/P7/8/8/4K3 w - -", "e1e2", True),
        ("4k3/8/8/p7/8/P7/8/4K3 w - -", "a3a4", False),
        ("4k3/8/8/8/8/8/3p4/4K3 w - -", "e1e2", False),
        ("4k3/8/8/8/8/8/8/4K2R w K -", "h1h2", False),
        ("4k3/8/8/pP6/8/8/8/4K3 w - a6", "e1e2", False),
        ("7k/8/8/8/8/8/8/K5Q1 w - -", "g1g7", False),
    ],
    ids=["king's step", "pawn", "out of a pawn's check", "castling lost", "en passant lost", "capture forced"],
)
def test_which_moves_can_be_undone(fen, uci, undoable):
    board = chess.Board(fen)
    board.push_uci(uci)
    assert can_be_undone(board) is undoable


def test_position_before_a_move_that_can_be_undone_does_come_up_again():
    def reaches(board, target, plies):
        if plies == 0:
            return board.epd() == target
        for move in board.legal_moves:
            after = board.copy(stack=False)
            after.push(move)
            if reaches(after, target, plies - 1):
                return True
        return False

    rng, board, undone = Random(1), chess.Board("4k3/8/8/1p1p1p1p/1P1P1P1P/8/8/4K3 w - -"), 0
    for _ in range(30):
        before = board.epd()
        board.push(rng.choice(list(board.legal_moves)))
        if can_be_undone(board):
            undone += 1
            assert reaches(board, before, 3)
    assert undone > 20
