"""Stalls, long outages, and changes of the computer's time of day."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flagfall.infra.rooms.timekeeper import Timekeeper
from flagfall.rules.game.ending import Reason
from flagfall.rules.timing.correspondence import days_a_move
from flagfall.rules.timing.units import DAY, HOUR, MINUTE
from flagfall.rules.tournament import Phase
from tests.support.invitations import begin

pytestmark = pytest.mark.anyio

JUMPS = pytest.mark.parametrize("jump", [-HOUR, 400 * DAY], ids=["back", "forward"])


async def restart(evening, after=0):
    await evening.close()
    evening.wall += after
    await evening.open()


@given(st.lists(st.tuples(st.integers(0, 5000), st.sampled_from([0, 1000, -1000, HOUR, -HOUR, -400 * DAY]))))
def test_clock_time_follows_the_steady_count_alone_and_dates_follow_the_time_of_day(steps):
    wall, steady, stalls = 500 * DAY, 7, []
    time = Timekeeper(lambda: wall, lambda: steady)
    time.on_stall = lambda since, until: stalls.append(until - since)
    time.on_outage = pytest.fail
    for passed, jump in steps:
        wall, steady = wall + passed + jump, steady + passed
        assert (time.now(), time.of_day()) == (500 * DAY + steady - 7, wall)
    assert stalls == [passed for passed, _ in steps if passed >= 500]


@JUMPS
async def test_time_of_day_changes_no_clock_even_after_a_restart(evening, table, jump):
    arena, game, white, _ = table
    evening.pass_time(10_000)
    countdown = (await evening.club.arenas.look(arena)).countdown_ms
    evening.wall += jump
    evening.pass_time(1000)
    clock = (await evening.club.games.look(game)).clock
    assert (clock.white_ms, clock.hold_ms) == (169_000, 0)
    await evening.club.games.move(white, game, "g2g3")
    evening.pass_time(4000)
    await restart(evening, after=MINUTE)
    clock, view = (await evening.club.games.look(game)).clock, await evening.club.arenas.look(arena)
    assert (clock.white_ms, clock.black_ms, clock.hold_ms) == (171_000, 176_000, 30_000)
    assert (view.countdown_ms, view.ends_at) == (countdown - 5000, evening.wall + countdown - 5000)


async def test_time_of_day_set_back_while_the_server_is_off_changes_no_clock(evening, table):
    _, game, _, _ = table
    evening.pass_time(10_000)
    for _ in range(2):
        await restart(evening, after=-HOUR)
        assert (await evening.club.games.look(game)).clock.white_ms == 170_000


@JUMPS
async def test_games_and_arenas_begun_after_a_jump_have_their_whole_time_and_the_new_date(evening, jump):
    evening.wall += jump
    ann, bob, *others = await evening.people("Ann", "Bob", "Cy", "Di")
    arena = await evening.arena(*others)
    assert (await evening.club.arenas.look(arena)).countdown_ms == HOUR
    await evening.next_game(*others)
    await begin(evening, ann, bob)
    for player in ann, others[0]:
        view = await evening.club.games.current(player)
        assert (view.clock.first_move_ms, view.clock.hold_ms, view.terms.created_at) == (30_000, 0, evening.wall)
    game = (await evening.club.games.current(ann)).terms.id
    await evening.play(game, ann, bob, "f2f3 e7e5 g2g4 d8h4")
    record = (await evening.club.games.export(ann, game)).record
    assert record.ending.at == record.plies[-1].played_at == evening.wall


@JUMPS
async def test_time_of_day_changes_no_correspondence_clock_or_holiday(evening, jump):
    ann, bob = await evening.people("Ann", "Bob")
    before = await begin(evening, ann, bob, days_a_move(3))
    await evening.club.holidays.begin(ann, 2)
    evening.wall += jump
    after = await begin(evening, ann, bob, days_a_move(3))
    for _ in "as it runs", "as it is stored":
        assert [(await evening.club.games.look(game)).clock.white_ms for game in (before, after)] == [5 * DAY] * 2
        assert {turn.deadline for turn in (await evening.club.agendas.of(ann)).my_turn} == {evening.wall + 5 * DAY}
        assert (await evening.club.holidays.allowance(ann)).current.ends_at == evening.wall + 2 * DAY
        await restart(evening)


async def test_planned_arena_starts_by_the_time_of_day_and_then_has_its_whole_length(evening):
    arena = await evening.arena(starts_in=2 * HOUR)
    seen = []
    for jump in -HOUR, 2 * HOUR, 5 * HOUR, -DAY:
        evening.wall += jump
        view = await evening.club.arenas.look(arena)
        seen.append((view.phase, view.countdown_ms))
    assert seen == [(Phase.SCHEDULED, 3 * HOUR), (Phase.SCHEDULED, HOUR), (Phase.RUNNING, HOUR), (Phase.RUNNING, HOUR)]


@pytest.mark.parametrize(("stall", "left"), [(499, 1101), (500, 1600), (3000, 1600), (5000, 1600)])
async def test_stall_from_half_a_second_is_given_back_to_the_mover(evening, table, stall, left):
    _, game, _, _ = table
    evening.pass_time(178_400)
    evening.stand_still(stall)
    evening.ring(until=evening.steady)
    view = await evening.club.games.look(game)
    assert (view.in_play, view.clock.white_ms, view.clock.hold_ms) == (True, left, 0)
    await restart(evening)
    assert (await evening.club.games.look(game)).clock.white_ms == left


async def test_move_that_waited_out_a_stall_is_in_time_and_the_opponent_gains_nothing(evening, table):
    _, game, white, _ = table
    evening.pass_time(178_400)
    evening.stand_still(4000)
    await evening.club.games.move(white, game, "g2g3")
    clock = (await evening.club.games.look(game)).clock
    assert (clock.white_ms, clock.black_ms, clock.hold_ms) == (3600, 180_000, 0)


@pytest.mark.parametrize("frozen", [False, True])
@pytest.mark.parametrize("how", ["restart", "sleep"])
async def test_outage_of_over_six_hours_ends_the_arena_and_voids_its_games(evening, table, how, frozen):
    arena, game, white, black = table
    await evening.play(game, white, black, "g2g4 d8h4")
    game, white, _ = await evening.next_game(white, black)
    await evening.club.arenas.freeze(evening.organiser, arena, frozen=frozen)
    for length, is_over in (6 * HOUR, False), (6 * HOUR + 1, True):
        await restart(evening, after=length) if how == "restart" else evening.stand_still(length)
        assert (await evening.club.games.look(game)).in_play != is_over
        assert ((await evening.club.arenas.look(arena)).phase is Phase.RUNNING) != is_over
    assert (await evening.club.games.look(game)).ending.reason is Reason.VOIDED
    view = await evening.arena_when(arena, lambda view: view.phase is Phase.FINISHED)
    assert [standing.sheet.points for standing in view.standings] == [2, 0]


async def test_long_outage_spares_correspondence_games_and_starts_that_are_not_long_past(evening):
    ann, bob = await evening.people("Ann", "Bob")
    live, slow = await begin(evening, ann, bob), await begin(evening, ann, bob, days_a_move(14))
    missed, late, ahead = [await evening.arena(starts_in=start) for start in (HOUR, 7 * DAY - HOUR, 8 * DAY)]
    await restart(evening, after=7 * DAY)
    assert (await evening.club.games.look(live)).ending.reason is Reason.VOIDED
    assert (await evening.club.games.look(slow)).clock.white_ms == 7 * DAY
    assert (await evening.club.arenas.look(missed)).phase not in (Phase.SCHEDULED, Phase.RUNNING)
    views = [await evening.club.arenas.look(arena) for arena in (late, ahead)]
    assert [(view.phase, view.countdown_ms) for view in views] == [(Phase.RUNNING, HOUR), (Phase.SCHEDULED, DAY)]
