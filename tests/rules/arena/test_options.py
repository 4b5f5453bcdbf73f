import pytest

from flagfall.rules.refusal import Refused
from flagfall.rules.timing.control import TimeControl
from tests.support.rules.arenas import Hall


@pytest.mark.parametrize(("score", "plies", "points"), [(1, 14, 3), (1, 13, 2), (0.5, 40, 1), (0, 40, 0)])
def test_berserk_pays_a_point_for_a_win_of_14_plies_and_nothing_to_the_opponent(score, plies, points):
    hall = Hall("a", "b", berserk=True).wait(3)
    hall.finish("a", score, plies=plies, berserk=True)
    assert [(mark.points, mark.berserk) for mark in hall["a"].sheet.marks] == [(points, True)]
    assert [(mark.points, mark.berserk) for mark in hall["b"].sheet.marks] == [(2 - 2 * score, False)]


def test_fire_does_not_double_the_berserk_point():
    hall = Hall("a", "b", berserk=True)
    for _ in range(3):
        hall.wait(3).finish("a", berserk=True)
    assert [mark.points for mark in hall["a"].sheet.marks] == [3, 3, 5]


def test_berserk_needs_time_to_halve_and_the_open_arena_has_no_bots():
    with pytest.raises(Refused, match="starts above zero"):
        Hall(berserk=True, control=TimeControl.of(0, 2))
    with pytest.raises(Refused, match="open arena"):
        Hall(bots=True, drop_in=True)
