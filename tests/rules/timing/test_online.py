import pytest
from hypothesis import given
from hypothesis import strategies as st

from flagfall.rules.refusal import Refused
from flagfall.rules.timing.categories import lichess_category
from flagfall.rules.timing.clock import Clock
from flagfall.rules.timing.control import Period, TimeControl
from flagfall.rules.timing.notation import pgn_tag
from flagfall.rules.timing.online import OnlineClock, lag_gain
from flagfall.rules.timing.stopwatch import Stopwatch


def press(clock, elapsed, thought=None):
    return clock.with_turn(Stopwatch(0, 0)).pressed(elapsed, thought)


def under_way(control):
    return press(press(OnlineClock.new(control, 30_000), 0), 0).with_turn(Stopwatch(0, 0))


def test_first_moves_cost_no_time_and_earn_no_increment():
    reading = press(press(OnlineClock.new(TimeControl.of(3, 2), 30_000), 29_999), 12_000).reading(0)
    assert (reading.white_ms, reading.black_ms, reading.first_move_ms) == (180_000, 180_000, None)


def test_increment_comes_after_the_move():
    clock = under_way(TimeControl.of(3, 2))
    assert clock.reading(5_000).white_ms == 175_000
    assert press(clock, 5_000).reading(0).white_ms == 177_000


def test_increment_does_not_save_a_late_move():
    clock = under_way(TimeControl.of(1, 30))
    assert press(clock, 59_999).waiter.remaining_ms == 30_001
    with pytest.raises(Refused, match="too late"):
        press(clock, 60_000)


@pytest.mark.parametrize(("minutes", "increment", "gain"), [(0.25, 0, 210), (1, 0, 390), (1, 1, 550), (5, 3, 1000)])
def test_gain_is_a_share_of_the_control_up_to_a_second(minutes, increment, gain):
    assert lag_gain(TimeControl.of(minutes, increment)) == gain


def test_link_with_300_ms_of_lag_loses_no_time_to_it():
    clock = under_way(TimeControl.of(1))
    for _ in range(100):
        clock = press(clock, 800, thought=500)
    assert clock.mover.remaining_ms == clock.waiter.remaining_ms == 60_000 - 50 * 500


def test_claiming_ten_seconds_of_lag_gets_only_the_allowance():
    clock = under_way(TimeControl.of(1))
    for _ in range(10):
        clock = press(clock, 10_000, thought=0)
    assert clock.mover.remaining_ms == 60_000 - 5 * 10_000 + 3 * 390 + 4 * 390


def test_allowance_holds_at_most_seven_gains():
    clock = under_way(TimeControl.of(1))
    for _ in range(40):
        clock = press(clock, 0)
    assert clock.mover.allowance_ms == 7 * 390


@pytest.mark.parametrize(("minutes", "wait"), [(1, 3 * 390), (5, 2000)])
def test_flag_waits_for_the_allowance_but_at_most_two_seconds(minutes, wait):
    clock = under_way(TimeControl.of(minutes))
    assert clock.deadline == minutes * 60_000 + wait
    assert press(clock, clock.deadline - 1, thought=0).waiter.remaining_ms > 0
    with pytest.raises(Refused):
        press(clock, clock.deadline, thought=0)


@given(st.integers(0, 50_000), st.integers())
def test_no_claim_gains_time_or_costs_more_than_has_passed(elapsed, thought):
    clock = under_way(TimeControl.of(1))
    charged = 60_000 - press(clock, elapsed, thought).waiter.remaining_ms
    assert max(0, elapsed - clock.mover.allowance_ms) <= charged <= elapsed


def test_period_is_credited_with_the_last_move_of_the_one_before_and_the_last_repeats():
    clock, seen = OnlineClock.new(TimeControl((Period(60_000, moves=2), Period(10_000, moves=3))), 30_000), []
    for _ in range(8):
        clock = press(press(clock, 0), 0)
        seen.append(clock.mover.remaining_ms // 1000)
    assert seen == [60, 70, 70, 70, 80, 80, 80, 90]


def test_delay_runs_before_the_main_time_and_is_not_saved():
    clock = under_way(TimeControl((Period(60_000, delay_ms=5_000),)))
    assert [press(clock, ms).waiter.remaining_ms for ms in (1_000, 7_000)] == [60_000, 58_000]
    assert clock.reading(2_000).hold_ms == 3_000


PERIODS = st.builds(
    Period, st.integers(1, 9000), st.integers(0, 900), delay_ms=st.integers(0, 900), moves=st.integers(2, 4)
)


@given(st.lists(PERIODS, min_size=1, max_size=3), st.lists(st.integers(0, 4000), max_size=20))
def test_timed_moves_agree_with_the_clock_on_the_table(periods, thinking):
    control, now = TimeControl(tuple(periods)), 0
    online, table = under_way(control), Clock(control, "after").pressed(0)
    table = table.corrected("white", 0, moves=1).corrected("black", 0, moves=1).resumed(0)
    for ms in thinking:
        if table.flagged(now := now + ms):
            with pytest.raises(Refused, match="too late"):
                press(online, ms)
            return
        online, table = press(online, ms), table.pressed(now)
        reading = online.reading(0)
        assert (reading.white_ms, reading.black_ms) == (
            table.remaining_ms("white", now),
            table.remaining_ms("black", now),
        )


def test_notations():
    classical = TimeControl((Period(5_400_000, 30_000, moves=40), Period(1_800_000, 30_000)))
    assert [TimeControl.of(0.5, 1).write(), classical.write()] == ["0.5+1", "40/90+30, 30+30"]
    assert [pgn_tag(TimeControl.of(3, 2)), pgn_tag(classical)] == ["180+2", "40/5400+30:1800+30"]


@pytest.mark.parametrize(
    ("seconds", "name"),
    [(29, "ultrabullet"), (30, "bullet"), (179, "bullet"), (180, "blitz"), (480, "rapid"), (1500, "classical")],
)
def test_lichess_categories(seconds, name):
    assert lichess_category(TimeControl.of(seconds / 60)) == name
