import pytest

from flagfall.rules.arena.result import Result
from flagfall.rules.arena.standings import standings
from flagfall.rules.game.ending import Ending, Reason
from flagfall.rules.refusal import Refused
from flagfall.rules.timing.units import HOUR, MINUTE
from flagfall.rules.tournament import Phase
from tests.support.rules.arenas import Hall


def test_stalled_game_still_counts_and_the_podium_waits_for_it():
    hall = Hall("a", "b", length_ms=MINUTE).wait(90)
    assert hall.arena.phase(hall.now) is Phase.CLOSING
    with pytest.raises(Refused, match="time is up"):
        hall.join("c")
    hall.finish("a")
    assert hall.wait(5).arena.phase(hall.now) is Phase.FINISHED
    assert (hall["a"].sheet.points, hall.arena.under_way) == (2, {})


def test_pause_keeps_points_and_fire():
    hall = Hall("a", "b")
    for _ in range(2):
        hall.wait(3).finish("a")
    hall.arena = hall.arena.paused("a")
    assert hall.wait(60).opponent("a") is None
    hall.join("a")
    hall.wait(3).finish("a")
    assert hall["a"].sheet.points == 8


def test_result_heard_twice_counts_once():
    hall = Hall("a", "b").wait(3)
    result = Result(hall.pairing("a"), Ending(Reason.MATE, True, 0), 30)
    once = hall.arena.reported(result, 0)
    assert once.reported(result, 0) is once


def test_removed_entrant_leaves_the_standings_and_opponents_keep_their_points():
    hall = Hall("a", "b").wait(3)
    hall.finish("a")
    hall.arena = hall.arena.removed("b", hall.now)
    assert [(each.id, each.sheet.points) for each in standings(hall.wait(10).arena)] == [("a", 2)]
    assert hall.opponent("a") is None
    with pytest.raises(Refused, match="removed"):
        hall.join("b")
    hall.arena = hall.arena.removed("b", hall.now, removed=False)
    assert hall.wait(3).opponent("a") == "b"


def test_voided_game_leaves_no_mark():
    hall = Hall("a", "b").wait(3)
    hall.finish("a", 0.5, Reason.VOIDED)
    assert hall["a"].sheet.marks == hall["b"].sheet.marks == ()


@pytest.mark.parametrize("stop", ["freeze", "outage"])
def test_stop_moves_waits_presence_and_the_end_by_its_length(stop):
    hall = Hall("a", "b", length_ms=MINUTE).wait(1)
    hall.arena = hall.arena.seen("b", hall.now, connected=False)
    if stop == "freeze":
        hall.arena = hall.arena.frozen(hall.now)
        hall.arena = hall.wait(600).arena.thawed(hall.now)
    else:
        hall.now += 10 * MINUTE
        hall.arena = hall.arena.after_outage(1_000, hall.now).after_outage(1_000, hall.now)
    assert hall.wait(1.5).opponent("a") is None
    assert hall.wait(0.5).opponent("a") == "b"
    assert [hall.arena.phase(11 * MINUTE - early) for early in (1, 0)] == [Phase.RUNNING, Phase.CLOSING]


def test_outage_leaves_a_planned_start_alone_unless_it_was_missed():
    arena = Hall(starts_at=5 * HOUR).arena
    assert arena.after_outage(HOUR, 4 * HOUR).timeline.time(5 * HOUR) == 0
    assert arena.after_outage(HOUR, 9 * HOUR).timeline.time(9 * HOUR) == 0


def test_outage_does_not_reopen_an_arena_that_was_just_ended():
    arena = Hall("a").arena.ended(10_900, void=False).after_outage(10_000, 50_000)
    assert arena.phase(50_000) is Phase.CLOSING


def test_player_who_left_for_good_is_not_paired_within_the_twenty_seconds():
    hall = Hall("a", "b")
    hall.arena = hall.arena.left("a", 0)
    assert hall.wait(10).opponent("b") is None
    hall.arena = hall.arena.seen("a", hall.now, connected=True)
    assert hall.wait(3).opponent("b") == "a"


def test_player_in_another_game_is_not_paired_until_it_is_over():
    hall = Hall("a", "b")
    hall.arena = hall.arena.busy_elsewhere("a", 0, busy=True)
    assert hall.wait(10).opponent("a") is None
    hall.arena = hall.arena.busy_elsewhere("a", hall.now, busy=False)
    assert hall.wait(3).opponent("a") == "b"
