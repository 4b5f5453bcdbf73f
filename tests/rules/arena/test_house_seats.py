from dataclasses import replace

import pytest

from flagfall.rules.arena.entrant import Entrant, History
from flagfall.rules.arena.ladder import next_opponent
from flagfall.rules.arena.score_sheet import Outcome
from flagfall.rules.arena.standings import standings
from flagfall.rules.house.roster import BY_ID, LADDER
from tests.support.rules.arenas import Hall


def step(id):
    return LADDER.index(BY_ID[id])


@pytest.mark.parametrize(("people", "seats"), [(0, 0), (1, 3), (2, 2), (3, 1), (4, 0), (5, 0)])
def test_seats_depend_on_the_people_present(people, seats):
    assert len(Hall(*"abcde"[:people], house=True).wait(10).seated) == seats


def test_no_house_player_sits_down_with_the_house_off():
    assert Hall("a").wait(200).seated == set()


def test_lone_player_meets_the_nearest_and_the_two_left_over_play_each_other():
    hall = Hall(house=True)
    hall.join("a", rating=1010)
    assert BY_ID[hall.wait(4).opponent("a")].strength == 1000
    assert len(hall.arena.under_way) == 2


def test_ladder_follows_the_results_and_colours_alternate():
    hall = Hall("a", house=True).wait(3)
    steps, colours = [step(hall.opponent("a"))], [hall.pairing("a").white == "a"]
    for score in (1, 1, 0, 0.5):
        hall.finish("a", score)
        steps.append(step(hall.wait(3).opponent("a")))
        colours.append(hall.pairing("a").white == "a")
        assert len(hall.seated) == 3
    assert [each - steps[0] for each in steps] == [0, 1, 2, 1, 0]
    assert colours[1:] == [not colour for colour in colours[:-1]]


@pytest.mark.parametrize(
    ("last", "outcome", "busy", "expected"),
    [
        (0, Outcome.LOSS, [], 1),
        (-1, Outcome.WIN, [], -2),
        (5, Outcome.WIN, [6, 7], 8),
        (5, Outcome.LOSS, [4], 3),
        (1, Outcome.LOSS, [0], 2),
        (5, Outcome.QUICK_DRAW, [6], 4),
    ],
)
def test_next_step_at_the_ends_and_when_busy(last, outcome, busy, expected):
    person = Entrant("a", 0, 1000, 0, history=History(last_house_game=(LADDER[last].id, outcome)))
    assert next_opponent(person, {LADDER[index].id for index in busy}) is LADDER[expected]


def test_people_do_not_wait_for_house_players_who_are_busy_with_each_other():
    hall = Hall("a", "b", house=True).wait(10)
    assert hall.opponent("a") == "b"
    hall.finish("a")
    hall.wait(3)
    assert {hall.opponent("a"), hall.opponent("b")} <= BY_ID.keys()
    assert len(hall.seated) == 4


def test_house_player_sits_down_for_whoever_has_waited_45_seconds():
    hall = Hall(*"abcde", house=True).wait(44.5)
    odd = next(id for id in "abcde" if not hall.opponent(id))
    assert hall.wait(0.5).opponent(odd) in BY_ID


def test_play_now_gives_a_game_within_ten_seconds_however_many_are_playing():
    hall = Hall(*"abcd", house=True).wait(10)
    hall.join("e", eager=True)
    assert hall.wait(8).opponent("e") in BY_ID
    hall.finish("e")
    assert hall.wait(40).opponent("e") is None


def test_house_players_step_back_between_games_and_keep_their_places():
    hall = Hall("a", house=True).wait(4)
    opponent = hall.opponent("a")
    hall.join(*"bcde")
    assert len(hall.wait(5).seated) == 3
    hall.finish("a", 0)
    assert opponent not in hall.wait(1).seated
    assert standings(hall.arena)[0].id == opponent


def test_house_players_start_no_game_once_everybody_has_gone():
    hall = Hall("a", house=True).wait(4)
    hall.arena = hall.arena.with_entrants(replace(hall["a"], present_until=0))
    for pairing in list(hall.arena.under_way.values()):
        hall.finish(pairing.white)
    assert hall.wait(60).arena.under_way == {}
    assert hall.seated == set()


def test_nobody_is_strong_enough_to_meet_an_expert_in_an_arena():
    person = Entrant("a", 0, 2800, 0)
    assert next_opponent(person, set()) is LADDER[-1]
    assert next_opponent(person, {character.id for character in LADDER}) is None
