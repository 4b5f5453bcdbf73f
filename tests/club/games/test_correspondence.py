import asyncio
import gc

import pytest

from flagfall.club.games.messages import Draw, Resign, Takeback
from flagfall.club.games.room import GameRoom
from flagfall.club.settings import limits
from flagfall.infra.rooms import timekeeper
from flagfall.infra.rooms.presence import EVERYONE
from flagfall.rules.game.ending import Reason
from flagfall.rules.refusal import Refused
from flagfall.rules.timing.correspondence import days_a_move
from flagfall.rules.timing.units import DAY, HOUR, MINUTE
from tests.support.in_process_club import eventually
from tests.support.invitations import begin

pytestmark = pytest.mark.anyio

THREE_DAYS = days_a_move(3)


@pytest.fixture
def wait(evening, monkeypatch):
    """Passes days in one step, with the server running all the while."""

    def wait(ms):
        evening.stand_still(ms)
        with monkeypatch.context() as patch:
            patch.setattr(timekeeper, "LONGEST_STALL", ms)
            patch.setattr(timekeeper, "SHORTEST_STALL", ms + 1)
            evening.club.time.of_day()
        evening.ring(until=evening.steady)

    return wait


@pytest.fixture
async def table(evening):
    """A rated game of three days a move, White to play move two."""
    ann, bob = await evening.people("Ann", "Bob")
    return await begin(evening, ann, bob, THREE_DAYS, rated=True, moves="f2f3 e7e5"), ann, bob


async def time_left(evening, player):
    [turn] = (await evening.club.agendas.of(player)).my_turn
    return turn.deadline - evening.wall


@pytest.mark.parametrize("days", [0, 15, 1.5, float("nan")])
def test_a_move_takes_one_to_fourteen_whole_days(days):
    with pytest.raises(Refused, match="days"):
        limits.correspondence_control(days)


async def test_games_run_beside_a_live_one_hold_no_room_and_call_nobody(evening):
    ann, bob = await evening.people("Ann", "Bob")
    live, heard = await begin(evening, ann, bob), []
    with evening.club.bus.listening(EVERYONE, heard.append):
        slow, soon, theirs, over = [await begin(evening, ann, bob, days_a_move(days)) for days in (14, 1, 2, 3)]
        await evening.club.games.move(ann, theirs, "e2e4")
        await evening.club.bus.send(Resign(over, ann.id))
    agenda = await evening.club.agendas.of(ann)
    assert [turn.game for turn in agenda.my_turn] == [soon, slow]
    assert [turn.game for turn in agenda.their_turn] == [theirs]
    assert heard == []
    assert (await evening.club.games.current(ann)).terms.id == live
    await asyncio.sleep(0)
    gc.collect()
    assert {room.id for room in gc.get_objects() if type(room) is GameRoom} & {live, slow, soon, theirs} == {live}


async def test_follower_sees_every_change_though_the_room_closes_between_them(evening, table):
    game, ann, bob = table
    events = []
    async with evening.club.games.follow(bob, game, events.append, lambda: None):
        await evening.play(game, ann, bob, "g2g4 d8h4")
    view = events[0]
    for event in events[1:]:
        view = view.after(event)
    assert (len(view.moves), view.ending.reason) == (4, Reason.MATE)


async def test_result_moves_the_correspondence_rating_alone(evening, table):
    game, ann, bob = table
    await evening.play(game, ann, bob, "g2g4 d8h4")
    ratings = await evening.club.games.correspondence_ratings([ann.id, bob.id])
    assert ratings[ann.id].shown < 1000 < ratings[bob.id].shown
    assert (await evening.club.people.by_ids([ann.id]))[ann.id].rating == ann.rating
    again = await begin(evening, ann, bob, THREE_DAYS)
    assert (await evening.club.games.look(again)).terms.white_rating == ratings[ann.id].shown
    assert '[TimeControl "1/259200"]' in (await evening.club.games.export(ann, game)).pgn()


async def test_each_move_has_the_whole_time_and_the_deadline_ends_a_game_that_nobody_opens(evening, table, wait):
    game, ann, bob = table
    wait(3 * DAY - 1)
    await evening.club.games.move(ann, game, "e2e4")
    assert await time_left(evening, bob) == 3 * DAY
    wait(3 * DAY)

    async def is_settled():
        await evening.beat()
        return (await evening.club.games.export(ann, game)).record.ending

    ending = await eventually(is_settled)
    assert (ending.reason, ending.result, ending.at) == (Reason.FLAG, "1-0", evening.wall)
    assert (await evening.club.agendas.of(bob)).my_turn == []


async def test_restart_moves_only_a_deadline_that_fell_in_it_and_then_by_a_day(evening, table):
    game, ann, _ = table
    for away, left in ((2 * DAY, DAY), (5 * DAY, DAY), (HOUR, 23 * HOUR)):
        await evening.close()
        evening.wall += away
        await evening.open()
        assert await time_left(evening, ann) == left
        assert (await evening.club.games.look(game)).clock.white_ms == left


async def test_deadline_in_a_laptops_sleep_costs_nobody_the_game(evening, table):
    game, *_ = table
    evening.stand_still(4 * DAY)
    view = await evening.club.games.look(game)
    assert (view.in_play, view.clock.white_ms) == (True, DAY)


async def test_holiday_stops_the_time_and_unused_days_come_back(evening, table, wait):
    game, ann, _ = table
    holidays = evening.club.holidays
    wait(3 * DAY - MINUTE)
    await holidays.begin(ann, 20)
    with pytest.raises(Refused, match="already"):
        await holidays.begin(ann, 1)
    wait(5 * DAY + HOUR)
    assert (await evening.club.games.look(game)).in_play
    await holidays.end(ann)
    assert await time_left(evening, ann) == MINUTE
    with pytest.raises(Refused, match="only 24 of"):
        await holidays.begin(ann, 25)
    wait(MINUTE)
    with pytest.raises(Refused, match="flag has fallen"):
        await evening.club.games.move(ann, game, "e2e4")
    wait(365 * DAY)
    assert (await holidays.allowance(ann)).days_left == 30


async def test_turn_that_comes_during_a_holiday_begins_after_it(evening, table, wait):
    game, ann, bob = table
    await evening.club.holidays.begin(bob, 10)
    assert await time_left(evening, ann) == 3 * DAY
    wait(DAY)
    await evening.club.games.move(ann, game, "e2e4")
    assert await time_left(evening, bob) == 12 * DAY
    await evening.club.holidays.end(bob)
    assert await time_left(evening, bob) == 3 * DAY


async def test_offers_are_remembered_and_do_not_move_the_deadline(evening, wait):
    ann, bob = await evening.people("Ann", "Bob")
    game = await begin(evening, ann, bob, THREE_DAYS, moves="e2e4 e7e5 g1f3")
    wait(DAY)
    await evening.club.bus.send(Draw(game, ann.id, yes=True))
    await evening.club.bus.send(Draw(game, bob.id, yes=False))
    with pytest.raises(Refused, match="once in 5 moves"):
        await evening.club.bus.send(Draw(game, ann.id, yes=True))
    await evening.club.bus.send(Takeback(game, ann.id, yes=True))
    assert await time_left(evening, bob) == 2 * DAY
    await evening.club.bus.send(Takeback(game, bob.id, yes=True))
    assert await time_left(evening, ann) == 3 * DAY
