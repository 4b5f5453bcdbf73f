from collections import Counter
from random import Random

import chess
import pytest

from flagfall.rules.movegen.state import state_of
from flagfall.rules.verdict.budget import Budget
from flagfall.rules.verdict.dead import is_dead, may_be_dead
from flagfall.rules.verdict.solver import find_mate
from tests.support.rules.positions import mates, reflections, scattered, walled, who_mates

LOCKED = "2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - -"


@pytest.mark.parametrize(
    "fen",
    [
        chess.STARTING_FEN,
        "8/8/8/3k4/8/8/8/1N2K1N1 b - -",  # two knights
        "8/8/3n4/3k4/8/8/8/1N2K3 b - -",  # the other knight must block
        "8/6p1/8/3k4/8/8/8/2B1K3 w - -",  # the pawn must promote to the right blocker
        "8/8/8/3k4/6r1/8/1P6/4K3 b - -",
        "4k3/8/8/p1p2p1p/P1PpPP1P/3P4/8/4K3 b - e3",
        "4k3/8/8/8/8/8/8/R3K3 w Q - 149 200",  # the counters are ignored
    ],
)
def test_white_can_mate_and_the_line_shows_how(fen):
    board = chess.Board(fen)
    finding = find_mate(board, chess.WHITE, Budget())
    assert finding.can_mate is True
    assert mates(board, finding.line, chess.WHITE)


@pytest.mark.parametrize(
    ("fen", "because"),
    [
        ("4k3/4q3/8/8/8/8/8/3K4 w - -", "White has only a king"),
        ("3qk3/8/8/8/8/8/8/3KN3 w - -", "a knight, which can never mate against a king and a queen"),
        ("6Qk/8/8/8/8/8/8/K7 b - -", "Kxg8 is forced, and then White has only a king"),
        ("7k/8/8/8/8/8/5PPP/r5K1 w - -", "White is checkmated"),
        ("7k/5Q2/8/8/8/8/8/K7 b - -", "Black is stalemated"),
        (LOCKED, "The pawns are locked"),
        ("6k1/8/8/8/8/4q1p1/6Pp/r4b1K w - -", "stalemated"),
        ("k7/8/8/8/p7/6p1/P5Pp/7K w - -", "Every series of legal moves"),
    ],
)
def test_white_cannot_mate_and_the_reason_says_why(fen, because):
    finding = find_mate(chess.Board(fen), chess.WHITE, Budget())
    assert (finding.can_mate, finding.line) == (False, ())
    assert because in str(finding.reason)


def test_en_passant_alone_can_unlock_a_wall():
    wall = "4k3/8/8/p1p1p1p1/P1PpP1P1/3P4/8/4K3 b -"
    assert find_mate(chess.Board(f"{wall} -"), chess.WHITE, Budget()).can_mate is False
    assert find_mate(chess.Board(f"{wall} e3"), chess.WHITE, Budget()).can_mate is True


@pytest.mark.parametrize(
    ("fen", "plies"),
    [
        ("r6k/8/7K/4N3/8/8/8/qr6 b - -", 2),
        ("8/R4Pk1/8/6P1/8/8/8/K7 b - -", 2),  # by promotion
        ("6nb/5Ppk/7p/7P/8/8/8/K4R2 w - -", 1),  # by promotion to a knight
        ("k7/p1K5/8/8/4N3/8/6B1/7R w - -", 1),  # by discovery
    ],
)
def test_a_mate_by_the_next_move_is_shown_as_that(fen, plies):
    assert len(find_mate(chess.Board(fen), chess.WHITE, Budget()).line) == plies


@pytest.mark.parametrize("budget", [Budget(0), Budget(20), Budget(stop=lambda: True)])
def test_a_spent_budget_is_undecided(budget):
    finding = find_mate(chess.Board("8/8/3n4/3k4/8/8/8/1N2K3 b - -"), chess.WHITE, budget)
    assert (finding.can_mate, finding.line) == (None, ())
    assert finding.positions <= budget.positions


def test_the_same_question_gets_the_same_answer():
    board = chess.Board("8/6p1/8/3k4/8/8/8/2B1K3 w - -")
    assert find_mate(board, chess.WHITE, Budget()) == find_mate(board, chess.WHITE, Budget())


def test_answers_agree_with_exhaustive_search():
    rng, confirmed = Random(6), Counter()
    for number in range(45):
        board = walled(rng, number % 2) if number % 3 else scattered(rng, 6)
        winners, complete = who_mates(board, 1200)
        for colour in chess.COLORS:
            if complete or colour in winners:
                assert find_mate(board, colour, Budget()).can_mate is (colour in winners), board.fen()
                confirmed[colour in winners] += 1
    assert min(confirmed[True], confirmed[False]) >= 3


def test_reflections_get_the_same_answer():
    rng, answers = Random(7), Counter()
    for number in range(40):
        board = walled(rng, 2) if number % 2 else scattered(rng, 4)
        questions = [(board, chess.WHITE), *reflections(board, chess.WHITE)]
        found = {find_mate(*question, Budget(3000)).can_mate for question in questions} - {None}
        assert len(found) <= 1, board.fen()
        answers.update(found)
    assert min(answers[True], answers[False]) >= 5


def test_dead_positions_pass_the_filter_and_ordinary_ones_do_not():
    for fen in LOCKED, "6Qk/8/8/8/8/8/8/K7 b - -":
        assert may_be_dead(state_of(chess.Board(fen)))
        assert is_dead(chess.Board(fen))
    assert not may_be_dead(state_of(chess.Board()))
    assert not is_dead(chess.Board("4k3/8/8/1p1p1p2/1P1P1P2/8/8/4K3 w - -"))
