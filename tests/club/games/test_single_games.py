import asyncio

import chess
import pytest

from flagfall.club.games import may_play
from flagfall.club.games.messages import Resign
from flagfall.rules.game.ending import Reason
from flagfall.rules.house.roster import BY_ID, EXPERTS, LADDER
from flagfall.rules.rating.counting import Unrated
from flagfall.rules.refusal import Refused, Unavailable
from flagfall.rules.timing.control import TimeControl
from flagfall.rules.timing.units import HOUR

pytestmark = pytest.mark.anyio

CONTROL = TimeControl.of(3, 2)


async def start(evening, person, character=LADDER[0]):
    return (await evening.club.single_games.against_house(person, character, chess.WHITE, CONTROL)).id


def standing(view, player):
    return next(standing for standing in view.standings if standing.player == player)


async def test_two_requests_at_once_start_one_game(evening):
    (person,) = await evening.people("One")
    outcomes = await asyncio.gather(start(evening, person), start(evening, person), return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {str, Refused}


async def test_first_move_against_the_house_may_take_five_minutes_and_then_the_game_is_aborted(evening):
    (person,) = await evening.people("One")
    game = await start(evening, person)
    evening.pass_time(299_000)
    assert (await evening.club.games.look(game)).in_play
    evening.pass_time(1000)
    view = await evening.club.games.look(game)
    assert (view.ending.reason, view.change.unrated) == (Reason.ABORTED, Unrated.NOT_PLAYED_OUT)
    assert await start(evening, person) != game


async def test_game_goes_on_after_a_restart(evening):
    (person,) = await evening.people("One")
    game = await start(evening, person, EXPERTS[0])
    await evening.close()
    evening.wall += HOUR
    await evening.open()
    await evening.club.games.move(person, game, "e2e4")
    assert (await evening.game_when(game, lambda view: len(view.moves) == 2)).in_play


async def test_two_people_can_have_a_single_game(evening):
    one, two, three = await evening.people("One", "Two", "Three")
    terms = await evening.club.single_games.start(one, one.id, two.id, CONTROL, rated=False)
    with pytest.raises(Refused, match="opponent is in a game"):
        await evening.club.single_games.start(three, three.id, two.id, CONTROL, rated=False)
    await evening.play(terms.id, one, two, "f2f3 e7e5 g2g4 d8h4")
    view = await evening.club.games.look(terms.id)
    assert (view.ending.reason, view.change.unrated) == (Reason.MATE, Unrated.CASUAL)


async def test_open_arena_pauses_the_person_and_not_the_character(evening):
    (person,) = await evening.people("One")
    arena = await evening.club.arenas.play_now(person)
    seated = await evening.arena_when(arena, lambda view: len(view.standings) == 4)
    house = next(each.player for each in seated.standings if each.player in BY_ID)
    await start(evening, person, BY_ID[house])
    view = await evening.club.arenas.look(arena)
    assert (standing(view, person.id).paused, standing(view, house).paused) == (True, False)


async def test_entrant_of_a_running_arena_must_pause_first(evening):
    (person,) = await evening.people("One")
    arena = await evening.arena(person)
    with pytest.raises(Refused, match=r"playing in 3\+2 arena. Pause there first"):
        await start(evening, person)
    await evening.club.arenas.pause(person, arena)
    assert await start(evening, person)


async def test_arena_that_starts_meanwhile_waits_for_the_game_and_then_pairs(evening):
    one, two = await evening.people("One", "Two")
    arena = await evening.arena(one, two, starts_in=5000)
    game = await start(evening, one)
    evening.pass_time(10_000)
    assert standing(await evening.club.arenas.look(arena), one.id).status == "in another game"
    await evening.club.bus.send(Resign(game, one.id))
    await evening.next_game(one, two)
    assert standing(await evening.club.arenas.look(arena), one.id).sheet.marks == ()


async def test_full_house_refuses_single_games_but_never_an_arenas(evening, monkeypatch):
    monkeypatch.setattr(may_play, "MOST_HOUSE_GAMES", 1)
    one, two = await evening.people("One", "Two")
    game = await start(evening, one)
    with pytest.raises(Unavailable, match="busy"):
        await start(evening, two)
    await evening.club.arenas.play_now(two)
    evening.pass_time(3000)
    await evening.eventually(lambda: evening.club.games.current(two))
    await evening.club.bus.send(Resign(game, one.id))
    with pytest.raises(Unavailable, match="busy"):
        await start(evening, one)
