import pytest

from flagfall import TimeControl
from flagfall.rules.timing.categories import categories, fide_rating

BOUNDARIES = {
    "fide": [("9+1", "blitz", "541s+1", "rapid"), ("2699s+15", "rapid", "45+15", "standard")],
    "lichess": [
        ("29s", "ultrabullet", "30s", "bullet"),
        ("139s+1", "bullet", "140s+1", "blitz"),
        ("359s+3", "blitz", "6+3", "rapid"),
        ("1499s", "rapid", "25", "classical"),
    ],
    "chesscom": [("179s", "bullet", "3", "blitz"), ("479s+3", "blitz", "8 min d3", "rapid")],
    "uschess": [
        ("3+1", "unrated", "3+2", "blitz"),
        ("179s+3", "unrated", "3+3", "blitz"),
        ("5+5", "blitz", "5+6", "quick"),
        ("299s+10", "unrated", "5+10", "quick"),
        ("G/25;d4", "quick", "G/25;d5", "dual"),
        ("4+30", "unrated", "5+30", "dual"),
        ("G/60;d5", "dual", "G/61;d5", "regular"),
        ("4+62", "unrated", "30/30, SD/31; d5", "regular"),
    ],
}


@pytest.mark.parametrize(("body", "case"), [(body, case) for body, cases in BOUNDARIES.items() for case in cases])
def test_both_sides_of_every_boundary(body, case):
    assert tuple(categories(TimeControl.parse(text))[body].name for text in case[::2]) == case[1::2]


def test_arithmetic_is_shown_and_a_period_counts_once_it_is_reached():
    found = categories(TimeControl.parse("10 min/50 moves + 20 min + 2 sec/move"))
    assert str(found["fide"].working) == "10 min + 20 min + 60 \u00d7 2 s = 32 min: over 10 min, under 60 min."
    assert str(found["lichess"].working) == "10 min + 40 \u00d7 2 s = 11 min 20 s: from 8 min, under 25 min."


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("3 days", [None, "correspondence", "daily", None]),
        ("1 min hourglass", [None] * 4),
        ("White 20+0, Black 4+0", ["blitz", "blitz", "blitz", "unrated"]),
    ],
)
def test_other_kinds(text, names):
    assert [each.name for each in categories(TimeControl.parse(text)).values()] == names


@pytest.mark.parametrize(
    ("text", "rated", "words"),
    [
        ("2+1", False, "more than 3 min"),
        ("181s", True, "blitz, for all"),
        ("59", True, "rapid, for all"),
        ("60", True, "under 1800"),
        ("89", True, "under 1800"),
        ("60+30", True, "under 2400"),
        ("119", True, "under 2400"),
        ("90+30", True, "standard, for all"),
        ("29/90, SD/30", False, "at least 30 moves"),
        ("30/90, SD/30", True, "for all"),
        ("90 vs 80", False, "unequal"),
        ("untimed", False, "kind"),
    ],
)
def test_whether_fide_would_rate_it(text, rated, words):
    found = fide_rating(TimeControl.parse(text))
    assert found[0] is rated
    assert words in str(found[1])
