from datetime import date, datetime

import pytest
from icalendar import Calendar

from flagfall import TimeControl
from flagfall.rules.refusal import Refused
from flagfall.rules.timing.calendar import to_ics
from flagfall.rules.timing.planning import Event, longest_game_ms, overrun, start_time

RAPID = TimeControl.parse("15+10")


@pytest.mark.parametrize(
    ("text", "moves", "seconds"),
    [("15+10", 40, 2600), ("40/90, SD/30; +30", 40, 16_800), ("40/90, SD/30; +30", 39, 13_140), ("5 vs 4", 99, 540)],
)
def test_longest_game(text, moves, seconds):
    assert longest_game_ms(TimeControl.parse(text), moves) == seconds * 1000


def test_warning_comes_only_where_longer_games_can_take_longer():
    assert "7 min more" in str(overrun(RAPID, 40))
    assert "next period" in str(overrun(TimeControl.parse("40/120 repeating"), 40))
    assert overrun(TimeControl.parse("10+0"), 40) is None


def test_longest_game_says_when_it_counts_time_credited_at_its_last_move():
    control = TimeControl.parse("40/90, SD/30; +30")
    assert longest_game_ms(control, 40) == 280 * 60_000
    assert "counts 60 min credited to the players at move 40" in str(overrun(control, 40))
    assert "credited" not in f"{overrun(control, 39)} {overrun(control, 41)}"


def test_timetable_runs_past_midnight_and_into_a_calendar():
    rounds = Event(3, 6).timetable(RAPID, start_time("22:30", date(2027, 1, 15)))
    events = Calendar.from_ical(to_ics(RAPID, rounds, 0)).walk("VEVENT")
    assert [event.start for event in events] == [
        datetime(2027, 1, *at) for at in [(15, 22, 30), (15, 23, 20), (16, 0, 10)]
    ]
    assert events[-1].end == datetime(2027, 1, 16, 0, 54)
    assert len({event["uid"] for event in events}) == 3


def test_slowest_control_that_fits_does_so_to_the_minute():
    assert Event(3, 6).slowest_that_fit(2.5)[0] == RAPID
    assert RAPID not in Event(3, 6).slowest_that_fit(2.49)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Event(9).slowest_that_fit(0.5), "even 1"),
        (lambda: Event(9).slowest_that_fit(float("nan")), "hours"),
        (lambda: Event.checked(2.5, 5, 40), "rounds"),
        (lambda: Event(2).minutes(TimeControl.parse("untimed")), "bounds"),
        (lambda: start_time("25:00", date.min), "18:30"),
        (lambda: start_time("9999-12-31T23:00", date.min), "18:30"),
    ],
)
def test_what_cannot_be_planned_says_why(attempt, cause):
    with pytest.raises(Refused, match=cause):
        attempt()
