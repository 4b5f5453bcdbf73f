from itertools import pairwise
from random import Random

import chess
import pytest

from flagfall.house.evaluation import evaluate
from flagfall.house.player import Turn, accepts_draw, decide, decide_on
from flagfall.house.roster import EASY_FROM, LADDER
from flagfall.house.skill import skill_at

HANGING_QUEEN = "e4 e5 Nf3 Qh4"


def board_after(san: str) -> chess.Board:
    board = chess.Board()
    for move in san.split():
        board.push_san(move)
    return board


def turn(board: chess.Board, strength: int = 1000, seed: int = 0, remaining_ms: int = 300_000) -> Turn:
    return Turn(tuple(move.uci() for move in board.move_stack), strength, remaining_ms, 0, seed)


def choices(board: chess.Board, strength: int, seeds: int) -> list[str]:
    return [board.san(choice(board, strength, seed)) for seed in range(seeds)]


def choice(board: chess.Board, strength: int, seed: int = 0) -> chess.Move:
    return chess.Move.from_uci(decide_on(board, turn(board, strength, seed)).move)


def is_over(board: chess.Board) -> bool:
    return board.is_game_over() or board.is_repetition() or board.is_fifty_moves()


def long_game(*, then: str = "") -> chess.Board:
    """Twenty-one level moves, followed by `then`."""
    pawn_moves = ("a3 a6", "h3 h6", "b3 b6", "g3 g6", "e3 e6", "d3 d6", "a4 a5")
    return board_after(" ".join(f"{pawns} Nf3 Nf6 Ng1 Ng8" for pawns in pawn_moves) + f" {then}")


def test_same_turn_gets_the_same_decision() -> None:
    opening = turn(board_after("e4 e5"), seed=7)
    assert decide(opening) == decide(opening)


@pytest.mark.parametrize("remaining_ms", [0, 300_000])
def test_every_move_of_a_game_is_legal_on_any_clock(remaining_ms: int) -> None:
    board = chess.Board()
    while not is_over(board):
        board.push_uci(decide(turn(board, 400, remaining_ms=remaining_ms)).move)


def test_finished_game_has_no_move_to_choose() -> None:
    with pytest.raises(ValueError, match="game is over"):
        decide(turn(board_after("f3 e5 g4 Qh4#")))


def test_each_step_looks_further_and_errs_less() -> None:
    for weaker, stronger in pairwise(skill_at(character.strength) for character in LADDER):
        assert weaker.nodes < stronger.nodes
        assert weaker.misjudgement > stronger.misjudgement
        assert weaker.oversight > stronger.oversight


def test_evaluation_favours_neither_colour() -> None:
    board, random = chess.Board(), Random(1)
    while not is_over(board):
        assert evaluate(board) == evaluate(board.mirror())
        board.push(random.choice(list(board.legal_moves)))


@pytest.mark.parametrize("strength", [400, 700, 1000])
def test_they_recapture(strength: int) -> None:
    board = board_after("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6")
    assert sum("xc6" in move for move in choices(board, strength, 20)) >= 18


def test_beginners_sometimes_miss_a_hanging_queen_and_stronger_players_seldom_do() -> None:
    board = board_after(HANGING_QUEEN)
    assert 35 <= choices(board, 400, 50).count("Nxh4") < 50
    assert choices(board, 1100, 20).count("Nxh4") >= 19


def test_lost_player_does_not_give_pieces_away_to_put_off_mate() -> None:
    board = chess.Board("6k1/5p1p/5PpQ/8/8/7P/5PPK/r7 b - - 0 1")
    assert "Rh1+" not in choices(board, 1400, 5)


@pytest.mark.parametrize("strength", [400, 1200])
def test_openings_vary(strength: int) -> None:
    assert len(set(choices(chess.Board(), strength, 12))) >= 3


@pytest.mark.parametrize("fen", ["8/8/8/4k3/8/8/8/KQ6 w - - 0 1", "7k/6r1/8/8/3K4/8/8/8 b - - 0 1"])
def test_from_easy_up_they_mate_a_bare_king_with_queen_or_rook(fen: str) -> None:
    board = chess.Board(fen)
    while not is_over(board):
        board.push(choice(board, EASY_FROM))
    assert board.is_checkmate()


@pytest.mark.parametrize("strength", [400, EASY_FROM])
def test_winning_player_does_not_stalemate(strength: int) -> None:
    board = chess.Board("7k/8/8/6Q1/8/8/8/K7 w - - 0 1")
    assert "Qg6" not in choices(board, strength, 10)


def test_winning_player_does_not_repeat() -> None:
    board = chess.Board("6k1/5ppp/r7/8/8/8/1Q3PPP/1N4K1 w - - 0 1")
    for move in ("Qc2", "Rb6", "Qb2", "Ra6"):
        board.push_san(move)
    assert "Qc2" not in choices(board, EASY_FROM, 20)


def test_only_move_is_answered_quickly() -> None:
    decision = decide(turn(board_after("e4 f5 Qh5+"), 1700))
    assert decision.move == "g7g6"
    assert decision.pause_ms < 600


def test_no_draw_in_the_opening_even_when_behind() -> None:
    assert not accepts_draw(turn(board_after(f"{HANGING_QUEEN} Nxh4")), chess.BLACK)


@pytest.mark.parametrize("ending", ["Qh5 gxh5", "Qh5 gxh5 Nf3", "Qh5"])
def test_draw_is_accepted_when_losing_and_refused_when_ahead_whoever_is_to_move(ending: str) -> None:
    position = turn(long_game(then=ending))
    assert accepts_draw(position, chess.WHITE)
    assert not accepts_draw(position, chess.BLACK)


def test_level_game_is_drawn_only_after_thirty_moves() -> None:
    assert not accepts_draw(turn(long_game()), chess.BLACK)
    more = " ".join(f"{pawns} Nf3 Nf6 Ng1 Ng8" for pawns in ("h4 h5", "c3 c6", "c4 c5"))
    assert accepts_draw(turn(long_game(then=more)), chess.BLACK)
