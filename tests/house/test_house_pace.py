from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flagfall.house import pace


def pause(remaining_ms: int, increment_ms: int = 0, *, seed: int = 0, ply: int = 40, only_move: bool = False) -> int:
    allowance = pace.allowance_ms(remaining_ms, increment_ms)
    return pace.pause_ms(allowance, Random(seed), ply=ply, only_move=only_move, obvious=False)


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(0, 10**9), st.integers(0, 180_000), st.integers(), st.integers(0, 400))
def test_pause_is_at_most_six_seconds_and_a_quarter_of_the_clock(
    remaining: int, increment: int, seed: int, ply: int
) -> None:
    assert 0 <= pause(remaining, increment, seed=seed, ply=ply) <= min(6_000, remaining / 4)


def test_first_moves_take_about_a_second() -> None:
    assert all(700 <= pause(180_000, seed=seed, ply=2) <= 1_300 for seed in range(50))


def test_only_move_is_answered_quickly() -> None:
    assert all(pause(3_600_000, seed=seed, only_move=True) < 600 for seed in range(50))


@pytest.mark.parametrize("clock_ms", [15_000, 60_000])
def test_clock_lasts_150_moves_without_an_increment(clock_ms: int) -> None:
    delay_outside_the_search_ms = 25
    for move in range(150):
        search_ms = pace.affordable_nodes(pace.allowance_ms(clock_ms, 0)) // pace.NODES_PER_MS
        clock_ms -= max(pause(clock_ms, seed=move, ply=2 * move), search_ms // 2) + delay_outside_the_search_ms
    assert clock_ms > 0


def test_search_shrinks_with_the_clock() -> None:
    budgets = [pace.affordable_nodes(pace.allowance_ms(clock, 0)) for clock in (60_000, 15_000, 5_000, 1_000)]
    assert budgets[0] > budgets[1] > budgets[2] > budgets[3] == 0
