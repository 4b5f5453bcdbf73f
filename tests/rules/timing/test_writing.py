from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flagfall import TimeControl, TimeControlError
from flagfall.rules.timing.control import Kind, Period
from flagfall.rules.timing.notation import FORM_NAMES
from flagfall.rules.timing.units import DAY, HOUR, MINUTE, SECOND

times = st.one_of(st.integers(1, 300).map(MINUTE.__mul__), st.integers(1, 600).map(SECOND.__mul__), st.integers(1, DAY))
bonuses = st.one_of(st.just(0), st.integers(0, 200).map(SECOND.__mul__), st.integers(0, HOUR // 2))
counts = st.one_of(st.integers(1, 80), st.integers(1, 999))
periods = st.builds(
    lambda first, last: (*first, last),
    st.lists(st.builds(Period, times, bonuses, bonuses, counts), max_size=2),
    st.builds(Period, times, bonuses, bonuses, st.none() | counts),
)
controls = st.one_of(
    st.builds(TimeControl, periods),
    st.builds(TimeControl.with_sides, *[periods.map(lambda each: each[-2:])] * 2).filter(lambda c: len(c.periods) < 2),
    times.map(lambda ms: TimeControl((Period(ms),), Kind.HOURGLASS)),
    st.integers(24, 60 * 24).map(lambda hours: TimeControl(kind=Kind.CORRESPONDENCE, move_ms=hours * HOUR)),
    st.just(TimeControl(kind=Kind.UNTIMED)),
)


@settings(max_examples=300)
@given(controls)
def test_short_form_and_sentence_hold_every_control_and_every_form_reads_back(control):
    assert TimeControl.parse(control.write("short")) == TimeControl.parse(control.write("sentence")) == control
    for form, read in [("chesscom", TimeControl.parse), ("uschess", TimeControl.parse), ("pgn", TimeControl.from_pgn)]:
        with suppress(TimeControlError):
            assert read(control.write(form)) == control


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("15+10", ["15+10", "15 | 10", "G/15;+10", "900+10"]),
        ("10", ["10+0", "10 min", "G/10;d0", "600+0"]),
        ("20 sec + 1", ["20s+1", "20 sec | 1", None, "20+1"]),
        ("G/60 d5", ["60+0 d5", None, "G/60;d5", None]),
        ("90'/40+30'+30''", ["40/90+30, 30+30", None, "40/90, SD/30; +30", "40/5400+30:1800+30"]),
        ("120'/40 + 30' + 30'' from move 41", ["40/120+0, 30+30", None, None, "40/7200:1800+30"]),
        ("5 vs 4", ["White 5+0, Black 4+0", None, None, None]),
        ("hourglass 1", ["1 min hourglass", None, None, "*60"]),
        ("3 days per move", ["3 days", "3 days", None, "1/259200"]),
        ("no time limit", ["untimed", None, None, "-"]),
    ],
)
def test_each_form_writes_the_control_or_says_that_it_cannot(text, forms):
    control = TimeControl.parse(text)
    for form, expected in zip(FORM_NAMES, forms, strict=False):
        if expected:
            assert control.write(form) == expected
        else:
            with pytest.raises(TimeControlError, match="hold"):
                control.write(form)


def test_sentence():
    assert TimeControl.parse("G/1;d1").write("sentence") == "1 minute for the game, with a delay of 1 second."
