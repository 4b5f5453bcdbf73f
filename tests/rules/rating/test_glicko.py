import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flagfall.rules.rating.glicko import Rating, after_game, updated
from flagfall.rules.timing.units import DAY

ratings = st.builds(Rating, st.floats(100, 3000), st.floats(45, 500))


def test_agrees_with_the_worked_example_of_glicko_2():
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    new = updated(Rating(1500, 200, 0.06), results, periods=1)
    assert (new.value, new.deviation) == pytest.approx((1464.06, 151.52), abs=0.02)
    assert new.volatility == pytest.approx(0.05999, abs=1e-5)


def test_a_year_away_takes_a_deviation_of_60_to_about_150():
    rating = Rating(1500, 60, rated_at=0)
    assert rating.aged(365 * DAY).deviation == pytest.approx(math.hypot(60, 173.7178 * 0.09 * (365 * 0.21436) ** 0.5))
    assert not rating.is_provisional(0)
    assert rating.is_provisional(365 * DAY)


def test_provisional_from_a_deviation_of_110():
    assert [Rating(1000, deviation).is_provisional(0) for deviation in (109.9, 110)] == [False, True]


@given(ratings, ratings)
def test_better_result_gives_a_better_rating_within_the_bounds(player, opponent):
    loss, draw, win = (after_game(player, opponent, score, 0) for score in (0, 0.5, 1))
    assert 100 <= loss.value <= draw.value <= win.value
    assert loss.value <= player.value <= win.value
    assert all(45 <= each.deviation <= 500 and each.games == 1 for each in (loss, draw, win))
