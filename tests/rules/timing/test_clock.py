import pytest

from flagfall import Clock
from flagfall.rules.timing.control import Kind, Period, TimeControl
from flagfall.rules.timing.units import MINUTE

BLITZ = TimeControl.of(3, 2)
CLASSICAL = TimeControl((Period(90 * MINUTE, moves=40), Period(30 * MINUTE)))
DELAY_ONLY = TimeControl((Period(0, delay_ms=5000),))
HOURGLASS = TimeControl((Period(MINUTE),), Kind.HOURGLASS)


def play(clock, *thoughts):
    """Starts at 0, and returns the clock and the instant of the last press."""
    clock, now = clock.pressed(0), 0
    for thought in thoughts:
        now += thought
        clock = clock.pressed(now)
    return clock, now


def times(clock, now):
    return clock.remaining_ms("white", now), clock.remaining_ms("black", now)


@pytest.mark.parametrize(
    ("increment", "at_rest", "started", "after_five_seconds", "flag_at"),
    [
        ("before", (182_000, 182_000), (182_000, 182_000), (179_000, 182_000), 182_000),
        ("turn", (180_000, 180_000), (182_000, 180_000), (177_000, 182_000), 182_000),
        ("after", (180_000, 180_000), (180_000, 180_000), (177_000, 180_000), 180_000),
    ],
)
def test_when_the_increment_comes(increment, at_rest, started, after_five_seconds, flag_at):
    clock = Clock(BLITZ, increment)
    assert times(clock, 0) == at_rest
    assert times(clock.pressed(0), 0) == started
    assert times(*play(clock, 5000)) == after_five_seconds
    assert clock.pressed(0).flag_at == flag_at


def test_two_hundred_quick_presses_cost_each_side_exactly_three_seconds():
    assert times(*play(Clock(TimeControl.of(1)), *[30] * 200)) == (57_000, 57_000)


@pytest.mark.parametrize(("thought", "flagged"), [(59_999, None), (60_000, "white"), (60_001, "white")])
def test_a_press_at_zero_or_later_is_a_flag(thought, flagged):
    clock, now = play(Clock(TimeControl.of(1)), thought)
    assert clock.flagged(now) == flagged
    assert clock.moves("white") == (0 if flagged else 1)


def test_a_flag_keeps_its_instant_whatever_is_done_later():
    clock = Clock(TimeControl.of(5)).pressed(7).paused(6 * MINUTE).resumed(7 * MINUTE)
    clock = clock.corrected("black", 8 * MINUTE, remaining_ms=1).corrected("white", 8 * MINUTE, moves=3)
    assert (clock.flag_at, clock.flagged(9 * MINUTE), clock.running(9 * MINUTE)) == (5 * MINUTE + 7, "white", False)


def test_time_given_after_a_flag_lets_the_game_go_on():
    clock = Clock(TimeControl.of(1)).pressed(0).corrected("white", 90_000, remaining_ms=MINUTE)
    assert (clock.flagged(95_000), clock.running(95_000)) == (None, False)
    assert clock.resumed(100_000).flag_at == 160_000


@pytest.mark.parametrize(("moves", "minutes"), [(9, 20), (10, 30), (14, 30), (15, 35), (60, 35)])
def test_a_period_is_credited_with_the_last_move_of_the_one_before(moves, minutes):
    control = TimeControl((Period(20 * MINUTE, moves=10), Period(10 * MINUTE, moves=5), Period(5 * MINUTE)))
    assert times(*play(Clock(control), *[0] * 2 * moves)) == (minutes * MINUTE,) * 2


@pytest.mark.parametrize(("moves", "hours"), [(39, 2), (40, 4), (79, 4), (80, 6)])
def test_a_last_period_with_a_move_count_repeats(moves, hours):
    clock, now = play(Clock(TimeControl((Period(120 * MINUTE, moves=40),))), *[0] * 2 * moves)
    assert clock.remaining_ms("black", now) == hours * 60 * MINUTE


def test_a_corrected_move_count_neither_skips_a_period_nor_gives_it_twice():
    clock = Clock(CLASSICAL).corrected("white", 0, moves=40)
    assert clock.remaining_ms("white", 0) == 120 * MINUTE
    assert clock.corrected("white", 0, moves=39).remaining_ms("white", 0) == 90 * MINUTE


def test_undo_leaves_a_typed_time_as_typed_and_a_penalty_added():
    clock, now = play(Clock(TimeControl.of(15, 10)), 5000)
    now += 90_000
    assert times(clock.corrected("black", now, remaining_ms=12 * MINUTE).undone(now), now) == (905_000, 720_000)
    assert times(clock.corrected("black", now, added_ms=2 * MINUTE).undone(now), now) == (905_000, 1_030_000)


@pytest.mark.parametrize(("played", "typed", "minutes"), [(40, 39, 90), (39, 40, 120), (40, 41, 120), (41, 39, 90)])
def test_undo_after_a_corrected_move_count_credits_the_period_once(played, typed, minutes):
    clock, now = play(Clock(CLASSICAL), *[0] * (2 * played - 1))
    clock = clock.corrected("white", now, moves=typed).undone(now)
    assert (clock.turn, clock.moves("white"), times(clock, now)[0]) == ("white", typed, minutes * MINUTE)
    assert times(clock.resumed(now).pressed(now), now)[0] == 120 * MINUTE


def test_a_mistyped_move_count_can_be_put_right():
    clock = Clock(CLASSICAL).pressed(0).corrected("white", 0, remaining_ms=10 * MINUTE, moves=45)
    clock = clock.corrected("white", 0, moves=4).corrected("white", 0, moves=46)
    assert (clock.remaining_ms("white", 0), clock.flagged(0)) == (10 * MINUTE, None)


@pytest.mark.parametrize("control", [BLITZ, DELAY_ONLY, HOURGLASS, TimeControl((Period(MINUTE, delay_ms=2000),))])
@pytest.mark.parametrize("increment", ["before", "turn", "after"])
def test_equal_thinking_leaves_equal_clocks(control, increment):
    clock, now = play(Clock(control, increment), 4000, 4000, 1000, 1000)
    white, black = times(clock, now)
    assert white - (control.first.increment_ms if increment == "turn" else 0) == black
    assert (clock.moves("white"), clock.moves("black")) == (2, 2)


def test_a_delay_is_used_first_and_never_saved():
    assert play(Clock(DELAY_ONLY), 4900)[0].turn == "black"
    assert play(Clock(DELAY_ONLY), 100, 100, 5100)[0].flagged(5300) == "white"
    assert Clock(TimeControl((Period(3000, delay_ms=5000),))).pressed(0).flag_at == 8000


def test_a_pause_keeps_the_rest_of_the_delay():
    clock = Clock(DELAY_ONLY).pressed(0).paused(2000).pressed(3000).resumed(50_000)
    assert (clock.turn, clock.delay_ms("white", 50_000), clock.flag_at) == ("white", 3000, 53_000)


def test_in_an_hourglass_one_sides_loss_is_the_others_gain():
    clock, now = play(Clock(HOURGLASS), 10_000)
    assert times(clock, now + 4000) == (54_000, 66_000)
    assert times(clock, now + 10 * MINUTE) == (120_000, 0)


def test_sides_may_differ():
    assert times(Clock(TimeControl((Period(5000),), Kind.ODDS, (Period(4000, 1000),))), 0) == (5000, 5000)


def test_no_base_time_starts_with_one_increment_even_if_it_comes_after():
    assert Clock(TimeControl.of(0, 5), "after").pressed(0).flag_at == 5000


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Clock(TimeControl(kind=Kind.UNTIMED)),
        lambda: Clock(BLITZ, "during"),
        lambda: Clock(BLITZ).moves(True),
        lambda: Clock(BLITZ).corrected("white", 0, remaining_ms=-1),
        lambda: Clock(BLITZ).corrected("white", 0, moves=10**9),
    ],
)
def test_misuse_is_a_value_error(misuse):
    with pytest.raises(ValueError):
        misuse()
