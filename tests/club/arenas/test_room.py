import asyncio

import pytest
from sqlalchemy import update

from flagfall.cli.folder import changing
from flagfall.club.games.messages import Draw, Resign
from flagfall.infra.db import tables
from flagfall.infra.rooms.presence import Disconnect
from flagfall.rules.game.ending import Reason
from flagfall.rules.house.roster import BY_ID
from flagfall.rules.rating.counting import Unrated
from flagfall.rules.refusal import Refused
from flagfall.rules.timing.units import HOUR, MINUTE

pytestmark = pytest.mark.anyio


async def test_removed_entrant_forfeits_the_game_unrated(evening, table):
    arena, game, white, black = table
    await evening.club.arenas.remove(evening.organiser, arena, white.id)
    view = await evening.club.games.look(game)
    assert (view.ending.reason, view.change.unrated) == (Reason.REMOVED, Unrated.NOT_PLAYED_OUT)
    standings = (await evening.club.arenas.look(arena)).standings
    assert [(standing.player, standing.sheet.points) for standing in standings] == [(black.id, 2)]


async def test_freeze_holds_every_clock_also_through_a_restart(evening, table):
    arena, game, white, _ = table
    evening.pass_time(5000)
    await evening.club.arenas.freeze(evening.organiser, arena, frozen=True)
    evening.pass_time(10 * MINUTE)
    await evening.close()
    await evening.open()
    with pytest.raises(Refused, match="frozen"):
        await evening.club.games.move(white, game, "g2g4")
    await evening.club.arenas.freeze(evening.organiser, arena, frozen=False)
    assert (await evening.club.arenas.look(arena)).countdown_ms == HOUR - 8000
    assert (await evening.club.games.look(game)).clock.white_ms == 175_000
    await evening.club.games.move(white, game, "g2g4")


async def test_ending_plays_the_games_out_and_voiding_drops_them(evening, table):
    arena, game, white, _ = table
    await evening.club.arenas.end(evening.organiser, arena, void=False)
    await evening.club.games.move(white, game, "g2g4")
    await evening.club.arenas.end(evening.organiser, arena, void=True)
    view = await evening.arena_when(arena, lambda view: view.phase == "finished")
    assert [standing.sheet.marks for standing in view.standings] == [(), ()]
    assert await evening.club.games.current(white) is None


async def test_order_that_a_crash_kept_from_its_game_is_given_again(evening, table):
    arena, game, _, _ = table
    await evening.close()
    with changing(evening.engine) as connection:
        connection.execute(update(tables.arenas.arenas).values(voiding=True, closes_at=0))
    await evening.open()
    await evening.arena_when(arena, lambda view: view.phase == "finished")
    assert (await evening.club.games.look(game)).ending.reason is Reason.VOIDED


async def test_result_that_a_crash_kept_from_its_arena_counts_once_and_still_pauses(evening):
    people = await evening.people("One", "Two")
    arena = await evening.arena(*people)
    game, white, black = await evening.next_game(*people)
    evening.pass_time(30_000)
    await evening.club.games.look(game)
    before = await evening.arena_when(arena, lambda view: not view.under_way)
    await evening.close()
    with changing(evening.engine) as connection:
        connection.execute(update(tables.arenas.arena_entrants).values(game_id=game, paused=False))
    await evening.open()
    after = await evening.club.arenas.look(arena)
    assert after.standings == before.standings
    assert [(s.player, s.sheet.points, s.paused) for s in after.standings] == [
        (black.id, 2, False),
        (white.id, 0, True),
    ]


async def test_player_in_two_arenas_never_has_two_live_games(evening):
    people = await evening.people("One", "Two")
    arenas = [await evening.arena(*people) for _ in range(3)]
    for _ in range(2):
        game, white, _ = await evening.next_game(*people)
        for arena in arenas:
            await evening.arena_when(arena, lambda view: view.standings[0].status != "waiting")
        assert sum([len((await evening.club.arenas.look(arena)).under_way) for arena in arenas]) == 1
        await evening.club.bus.send(Resign(game, white.id))


async def test_everybody_who_presses_play_now_at_once_shares_one_open_arena(evening):
    people = await evening.people(*"ABCDE")
    (arena,) = set(await asyncio.gather(*map(evening.club.arenas.play_now, people)))
    plan = (await evening.club.arenas.look(arena)).plan
    assert (plan.control.first.base_ms, plan.control.first.increment_ms) == (5 * MINUTE, 3000)
    assert (plan.length_ms, plan.rated, plan.house) == (30 * MINUTE, True, True)


async def test_play_now_prefers_the_organisers_arena_and_leaves_the_open_one(evening):
    (person,) = await evening.people("One")
    await evening.arena(house=False)
    drop_in = await evening.club.arenas.play_now(person)
    tonight = await evening.arena(house=True)
    assert await evening.club.arenas.play_now(person) == tonight != drop_in
    await evening.arena_when(drop_in, lambda view: is_paused(view, person))


async def test_planned_arena_takes_its_entrants_from_the_open_one_when_it_starts(evening):
    (person,) = await evening.people("One")
    tonight = await evening.arena(person, starts_in=2000)
    drop_in = await evening.club.arenas.play_now(person)
    assert not is_paused(await evening.club.arenas.look(drop_in), person)
    evening.pass_time(2000)
    await evening.arena_when(drop_in, lambda view: is_paused(view, person))
    await evening.club.arenas.freeze(evening.organiser, tonight, frozen=True)
    assert await evening.club.arenas.play_now(person) == tonight


def is_paused(view, person):
    return any(standing.player == person.id and standing.paused for standing in view.standings)


async def test_player_who_goes_to_switch_player_is_absent_as_soon_as_their_page_closes(evening):
    (person,) = await evening.people("One")
    arena = await evening.arena(person)
    await evening.club.people.leave(person)
    assert (await evening.club.arenas.look(arena)).standings[0].status == "waiting"
    await evening.club.bus.send(Disconnect(person.id))
    assert (await evening.club.arenas.look(arena)).standings[0].status == "absent"


async def test_play_now_starts_a_new_arena_when_the_last_is_all_but_over(evening):
    (person,) = await evening.people("One")
    first = await evening.club.arenas.play_now(person)
    await evening.club.arenas.pause(person, first)
    evening.pass_time(30 * MINUTE - 5000)
    assert await evening.club.arenas.play_now(person) != first


async def test_house_player_moves_and_declines_an_early_draw(evening):
    (person,) = await evening.people("One")
    await evening.club.arenas.play_now(person)
    game, _ = await evening.next_game(person)
    for _ in range(2):
        view = await evening.game_when(game, lambda view: view.terms.player(view.turn) == person.id)
        await evening.club.games.move(person, game, view.legal.split()[0])
    assert set(view.terms.players) & BY_ID.keys()
    await evening.club.bus.send(Draw(game, person.id, yes=True))
    assert (await evening.game_when(game, lambda view: view.draw_offer is None)).in_play
