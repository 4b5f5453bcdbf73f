import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flagfall import TimeControl, TimeControlError
from flagfall.rules.timing.report import explained

LINES = Path(__file__).with_name("spellings.txt").read_text(encoding="utf-8").splitlines()
SPELLINGS = [line.split(" => ") for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize(("text", "meaning"), SPELLINGS)
def test_spelling_in_any_case_and_spacing(text, meaning):
    expected = TimeControl.from_pgn(meaning.rstrip(" !"))
    for variant in (text, text.upper(), text.lower(), f" {text}\t".replace(" ", "\u00a0 ")):
        control = TimeControl.parse(variant)
        assert (control, bool(control.warnings)) == (expected, meaning.endswith("!"))


@pytest.mark.parametrize(
    ("text", "trouble", "cause"),
    [
        ("3/2", "3/2", "could be 3+2"),
        ("40/90+30", "30", "later period, or the seconds"),
        ("90 min + 30 min + 30 sec", "30 min", "how many moves"),
        ("15+10+5", "5", "how many moves"),
        ("15 fortnights + 10", "fortnights", "no unit"),
        ("10 min + 5x30s byo-yomi", "byo", "byo-yomi"),
        ("1.30 h", "1.30", "hours and minutes"),
        ("some minutes + 5 sec", "minutes", "digits"),
        ("15+10²", "²", "number"),
        ("-5+3", "-5", "less than nothing"),
        ("5 " + "9" * 400, "9" * 400, "digits"),
        ("0+0", "0", "no time"),
        ("30 sec per move", "30 sec", "no main time"),
        ("90 min with increment", "increment", "seconds a move"),
        ("40/90, 30 min after move 60", "after move 60", "where the period before it ends"),
        ("25 hours + 1", "25 hours", "limit"),
        ("White 5 min", "White", "one for Black"),
        ("3 days + 5 sec", "3 days", "stand alone"),
        ("?", "?", "no time"),
    ],
)
def test_error_points_at_the_trouble_and_suggests_a_spelling_that_reads(text, trouble, cause):
    with pytest.raises(TimeControlError, match=re.escape(cause)) as caught:
        TimeControl.parse(text)
    assert text[slice(*caught.value.span)] == trouble
    assert TimeControl.parse(caught.value.suggestion).kind != "unknown"


@pytest.mark.parametrize(("tag", "warns"), [("90+30", True), ("120+30", True), ("60+0", False), ("180+2", False)])
def test_tag_is_seconds_and_warns_where_minutes_may_be_meant(tag, warns):
    control = TimeControl.from_pgn(tag)
    assert (control.write("pgn"), bool(control.warnings)) == (tag, warns)


def test_text_of_over_500_characters_is_refused():
    assert TimeControl.parse("3+2".ljust(500)) == TimeControl.parse("3+2")
    with pytest.raises(TimeControlError, match="500"):
        TimeControl.parse("3+2".ljust(501))


def read_or_refused(text):
    """Nothing but a `TimeControlError` comes of any text, and whatever is read can be written."""
    for read in (TimeControl.parse, TimeControl.from_pgn):
        try:
            report = explained(read(text))
        except TimeControlError as error:
            assert 0 <= error.span[0] <= error.span[1] <= len(text)
        else:
            assert report["forms"]["short"] or report["kind"] == "unknown"


@given(st.text(max_size=500) | st.text("0123456789+/:,.'\" -*xhmsd½", max_size=30))
def test_fuzzing_with_any_text(text):
    read_or_refused(text)


def test_fuzzing_with_damaged_spellings():
    rng, spellings = Random(1), [re.findall(r"\d+|\w+|\S", text) for text, _ in SPELLINGS]
    pieces = [piece for spelling in spellings for piece in spelling] + ["white", "black", "days", "hourglass"] * 9
    for _ in range(1000):
        words = list(rng.choice(spellings))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(words) + 1)
            words[at : at + rng.randint(0, 1)] = [rng.choice(pieces)] * rng.randint(0, 1)
        read_or_refused(rng.choice([" ", ""]).join(words))


def test_stray_number_is_never_dropped():
    for text, _ in SPELLINGS:
        for extended in (f"{text}, 77", f"77, {text}"):
            try:
                control = TimeControl.parse(extended)
            except TimeControlError:
                continue
            assert "77" in control.write(), extended
