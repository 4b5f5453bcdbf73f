from dataclasses import replace

import pytest

from flagfall.rules.arena.score_sheet import Outcome, Sheet
from flagfall.rules.arena.standings import standings
from flagfall.rules.game.ending import Reason
from tests.support.rules.arenas import Hall

OUTCOMES = {"W": Outcome.WIN, "D": Outcome.DRAW, "d": Outcome.QUICK_DRAW, "L": Outcome.LOSS}


def sheet(letters, start=0):
    sheet = Sheet()
    for at, letter in enumerate(letters, start):
        sheet = sheet.after("game", OUTCOMES[letter], at)
    return sheet


@pytest.mark.parametrize(
    ("letters", "points"), [("WWW", 8), ("WWD", 6), ("WWDW", 8), ("WWWLW", 10), ("WWdW", 6), ("DLD", 2)]
)
def test_points(letters, points):
    assert sheet(letters).points == points


def test_quick_draw_scores_nothing_and_ends_the_fire():
    assert sheet("WW").on_fire
    assert (sheet("WWd").points, sheet("WWd").on_fire) == (4, False)


@pytest.mark.parametrize(("plies", "points"), [(19, 0), (20, 1)])
def test_draw_pays_from_twenty_plies(plies, points):
    hall = Hall("a", "b").wait(3)
    hall.finish("a", 0.5, Reason.AGREEMENT, plies)
    assert hall["a"].sheet.points == hall["b"].sheet.points == points


def test_order_is_points_then_fewer_games_then_first_to_the_score():
    sheets = {"later": sheet("LW"), "more games": sheet("WLL"), "sooner": sheet("WL"), "most": sheet("LLLWD", 9)}
    hall = Hall(*sheets)
    arena = hall.arena.with_entrants(*(replace(hall[id], sheet=each) for id, each in sheets.items()))
    assert [entrant.id for entrant in standings(arena)] == ["most", "sooner", "later", "more games"]
