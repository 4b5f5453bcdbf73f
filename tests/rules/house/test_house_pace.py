from random import Random

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flagfall.rules.house import pace
from flagfall.rules.house.model.network import log_chances
from flagfall.rules.house.model.position import context_of

MIDDLEGAME = "r1bq1rk1/pp2bppp/2n1pn2/3p4/3P4/2NBPN2/PP3PPP/R1BQ1RK1 w - - 0 20"
ONE_MOVE = "7k/8/8/8/8/8/6P1/r6K w - - 0 30"


def pause(remaining_ms: int, increment_ms: int = 0, *, seed: int = 0, ply: int = 40, only_move: bool = False) -> int:
    allowance = pace.allowance_ms(remaining_ms, increment_ms)
    board = chess.Board(ONE_MOVE if only_move else MIDDLEGAME if ply > 10 else chess.STARTING_FEN)
    context = context_of(board, 1200)._replace(ply=ply)
    chances = log_chances(context)
    return pace.pause_ms(pace.cues(context, chances, chances.argmax(), allowance), allowance, Random(seed))


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(0, 10**9), st.integers(0, 180_000), st.integers(), st.integers(0, 400))
def test_pause_is_at_most_six_seconds_and_a_quarter_of_the_clock(
    remaining: int, increment: int, seed: int, ply: int
) -> None:
    assert 0 <= pause(remaining, increment, seed=seed, ply=ply) <= min(6_000, remaining / 4)


def test_they_are_quicker_in_the_opening_and_with_less_time() -> None:
    def mean(remaining_ms: int, ply: int) -> float:
        return sum(pause(remaining_ms, seed=seed, ply=ply) for seed in range(50)) / 50

    assert mean(180_000, 2) < 1_200 < mean(180_000, 40)
    assert mean(30_000, 40) < mean(180_000, 40) / 2


def test_only_move_is_answered_quickly() -> None:
    assert all(pause(3_600_000, seed=seed, only_move=True) < 600 for seed in range(50))


@pytest.mark.parametrize("clock_ms", [15_000, 60_000])
def test_clock_lasts_150_moves_without_an_increment(clock_ms: int) -> None:
    delay_outside_the_search_ms = 25
    for move in range(150):
        search_ms = pace.affordable_positions(pace.allowance_ms(clock_ms, 0)) // pace.POSITIONS_PER_MS
        clock_ms -= max(pause(clock_ms, seed=move, ply=2 * move), search_ms // 2) + delay_outside_the_search_ms
    assert clock_ms > 0


def test_search_shrinks_with_the_clock() -> None:
    budgets = [pace.affordable_positions(pace.allowance_ms(clock, 0)) for clock in (60_000, 15_000, 5_000, 1_000)]
    assert budgets[0] > budgets[1] > budgets[2] > budgets[3] == 0
