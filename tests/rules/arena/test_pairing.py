from dataclasses import replace
from random import Random

import chess
import pytest

from flagfall.rules.arena.advance import MOST_ON_THE_WAY
from flagfall.rules.arena.entrant import Entrant, History, Status
from flagfall.rules.arena.pairing import BLOCK, Limits, pair_in_blocks, white_first
from flagfall.rules.arena.plan import Waits
from flagfall.rules.arena.score_sheet import Sheet
from flagfall.rules.game.ending import Reason
from tests.support.rules.arenas import Hall


def entrant(id, points=0, rating=1000, since=0, **history):
    return Entrant(id, 0, rating, since, sheet=Sheet(points=points), history=History(**history))


def pair_people(free, limits):
    return [pair for block in pair_in_blocks(free, limits) for pair in block]


def pairs(*free, time=10_000):
    return sorted("".join(sorted(one.id + other.id)) for one, other in pair_people(list(free), Limits(Waits(), time)))


def test_closest_in_points_comes_before_colour():
    white, black = {"colour": chess.WHITE, "colour_run": 1}, {"colour": chess.BLACK, "colour_run": 1}
    field = entrant("a", 0, **white), entrant("b", 4, **black), entrant("c", 1, **white), entrant("d", 5, **black)
    assert pairs(*field) == ["ac", "bd"]


def test_among_equals_colour_comes_before_rating():
    field = [entrant(id, rating=rating) for id, rating in zip("abcd", (500, 510, 1500, 1900), strict=True)]
    assert pairs(*field) == ["ab", "cd"]
    coloured = [replace(each, history=History(each.id in "ab", 1)) for each in field]
    assert not {"ab", "cd"} & set(pairs(*coloured))


def test_whoever_has_waited_least_sits_out():
    assert pairs(entrant("a", 0), entrant("b", 0, since=5000), entrant("c", 30, since=1000)) == ["ac"]


@pytest.mark.parametrize(("meetings", "wait"), [(1, 30_000), (2, 120_000)])
def test_same_opponent_again_only_after_both_have_waited(meetings, wait):
    field = entrant("a", opponent="b", meetings=meetings), entrant("b", since=1000, opponent="c", meetings=1)
    assert pairs(*field, time=1000 + wait - 1) == []
    assert pairs(*field, time=1000 + wait) == ["ab"]


def test_two_who_both_had_one_colour_three_times_do_not_meet():
    assert pairs(*(entrant(id, colour=chess.WHITE, colour_run=3) for id in "ab")) == []


@pytest.mark.parametrize("seed", range(4))
def test_longer_run_gets_the_colour_that_both_are_due(seed):
    long, short = entrant("a", colour=chess.BLACK, colour_run=2), entrant("b", colour=chess.BLACK, colour_run=1)
    assert white_first(short, long, Random(seed)) == white_first(long, short, Random(seed)) == (long, short)
    assert white_first(entrant("new"), short, Random(seed))[0] == short


def test_field_larger_than_a_block_is_paired_whole():
    rng = Random(1)
    free = [entrant(str(number), rng.randrange(20), since=number) for number in range(251)]
    paired = [each.id for pair in pair_people(free, Limits(Waits(), 10_000)) for each in pair]
    assert sorted(paired) == sorted(str(number) for number in range(250))


@pytest.mark.parametrize("arrive", [True, False])
def test_crowd_waits_while_many_boards_are_loading_but_not_for_those_who_never_come(arrive):
    first, crowd = [f"a{n}" for n in range(MOST_ON_THE_WAY + 2)], [f"b{n}" for n in range(BLOCK + 2)]
    hall = Hall(*first).wait(3)
    for id in first:
        hall.arena = hall.arena.seen(id, hall.now, connected=False)
    hall.join("early", "bird")
    assert hall.wait(3).opponent("early") == "bird"
    hall.join(*crowd)
    assert not any(map(hall.wait(10).opponent, crowd))
    for id in first[:2]:
        hall.arena = hall.arena.seen(id, hall.now, connected=arrive)
    assert all(map(hall.wait(0.5 if arrive else 7.5).opponent, crowd))


def test_next_game_comes_three_seconds_after_the_last_and_two_alone_play_on():
    hall = Hall("a", "b").wait(3)
    for _ in range(5):
        was_white = hall.pairing("a").white
        hall.finish("a")
        assert hall.wait(2.5).opponent("a") is None
        assert hall.wait(0.5).pairing("a").black == was_white


def test_fourth_to_join_is_paired_with_the_one_who_sat_out():
    hall = Hall("a", "b", "c").wait(60)
    odd = next(id for id in "abc" if not hall.opponent(id))
    hall.join("d")
    assert hall.wait(3).opponent("d") == odd


def test_no_rematch_when_a_third_comes_free_ten_seconds_later():
    hall = Hall("a", "b").wait(3)
    hall.join("c", "d")
    hall.wait(20).finish("a")
    hall.wait(10).finish("c")
    hall.arena = hall.arena.paused("d")
    assert hall.wait(3).opponent("c") in ("a", "b")


def test_those_who_closed_the_tab_are_not_paired_and_the_others_play_on():
    hall = Hall(*"abcde", starts_at=60_000)
    for id in "cde":
        hall.arena = hall.arena.seen(id, hall.now, connected=False)
    hall.wait(60)
    for _ in range(3):
        assert [set(pairing.players) for pairing in hall.arena.under_way.values()] == [{"a", "b"}]
        hall.finish("a")
        hall.wait(3)


def test_presence_lasts_twenty_seconds_after_the_page_closes():
    gone = Hall("a").arena.seen("a", 1_000, connected=False).entrants["a"]
    assert [gone.status(time) for time in (21_000, 21_001)] == [Status.WAITING, Status.ABSENT]


def test_missing_a_first_move_pauses_until_the_player_returns():
    hall = Hall("a", "b").wait(3)
    hall.finish("a", 1, Reason.NO_FIRST_MOVE, 0)
    assert (hall["a"].sheet.points, hall["a"].paused, hall["b"].paused) == (2, False, True)
    assert hall.wait(60).opponent("a") is None
    hall.join("b")
    assert hall.wait(3).opponent("a") == "b"
