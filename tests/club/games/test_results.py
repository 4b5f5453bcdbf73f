"""What a game or an arena says of its outcome is what happened."""

import pytest

from flagfall.club.arenas.results_sheet import results_sheet
from flagfall.club.awards import queries as award_queries
from flagfall.club.games.messages import Draw, Resign, Takeback
from flagfall.rules.refusal import Refused
from flagfall.rules.timing.correspondence import days_a_move
from flagfall.rules.timing.units import DAY
from flagfall.rules.tournament import Phase
from tests.support.invitations import begin

pytestmark = pytest.mark.anyio


async def test_rating_that_a_game_shows_plus_its_change_is_the_rating_after_it(evening):
    ann, bob = await evening.people("Ann", "Bob")
    slow = await begin(evening, ann, bob, days_a_move(3), rated=True, moves="e2e4 e7e5")
    await evening.club.bus.send(Resign(await begin(evening, ann, bob, rated=True, moves="d2d4 d7d5"), bob.id))
    seen = []
    async with evening.club.games.follow(ann, slow, seen.append, lambda: None):
        await evening.club.bus.send(Resign(slow, bob.id))
    after = await evening.club.games.correspondence_ratings([ann.id, bob.id])
    for view in seen[-1], (await evening.club.games.export(ann, slow)).record:
        assert view.terms.white_rating > 1000
        assert view.terms.white_rating + view.change.white == after[ann.id].shown
        assert view.terms.black_rating + view.change.black == after[bob.id].shown


async def test_takeback_does_not_lengthen_the_wait_for_the_next_draw_offer(evening):
    ann, bob = await evening.people("Ann", "Bob")
    game, send = await begin(evening, ann, bob, moves="e2e4 e7e5 g1f3 b8c6"), evening.club.bus.send
    await send(Draw(game, ann.id, yes=True))
    for player in ann, bob:
        await send(Takeback(game, player.id, yes=True))
    await evening.play(game, ann, bob, "a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 g2g3")
    with pytest.raises(Refused, match="once in 5 moves"):
        await send(Draw(game, ann.id, yes=True))
    await evening.play(game, ann, bob, "g7g6")
    await send(Draw(game, ann.id, yes=True))
    assert (await evening.club.games.look(game)).draw_offer is True


async def test_my_games_knows_which_offers_are_waiting(evening):
    ann, bob = await evening.people("Ann", "Bob")
    game = await begin(evening, ann, bob, days_a_move(3), moves="e2e4 e7e5 g1f3")
    await evening.club.bus.send(Draw(game, ann.id, yes=True))
    await evening.club.bus.send(Takeback(game, bob.id, yes=True))
    (turn,) = (await evening.club.agendas.of(bob)).my_turn
    assert (turn.draw_offered_by, turn.takeback_asked_by) == (ann.id, bob.id)
    await evening.club.games.move(bob, game, "b8c6")
    (turn,) = (await evening.club.agendas.of(bob)).their_turn
    assert (turn.draw_offered_by, turn.takeback_asked_by) == (None, None)


async def test_move_typed_out_of_turn_is_refused_for_that(evening):
    ann, bob = await evening.people("Ann", "Bob")
    game = await begin(evening, ann, bob, moves="e2e4")
    for text in "h3", "e5":
        with pytest.raises(Refused, match="not your turn"):
            await evening.club.games.typed_move(ann, game, text)


async def test_table_podium_cups_and_export_share_one_order_and_a_cup_needs_a_point(evening, engine):
    idle, ann, bob = await evening.people("Idle", "Ann", "Bob")
    arena = await evening.arena(idle, ann, bob)
    await evening.club.arenas.pause(idle, arena)
    game, _, _ = await evening.next_game(ann, bob)
    await evening.club.arenas.end(evening.organiser, arena, void=False)
    await evening.club.bus.send(Resign(game, ann.id))
    await evening.arena_when(arena, lambda view: not view.under_way)
    evening.pass_time(1000)
    view = await evening.arena_when(arena, lambda view: view.phase is Phase.FINISHED)
    assert [(row.player, row.place) for row in view.standings] == [(bob.id, 1), (ann.id, 2), (idle.id, None)]
    assert [row.player for row in view.podium] == [bob.id]
    with engine.connect() as connection:
        assert [award_queries.count_cups(connection, None, person.id) for person in (bob, ann, idle)] == [
            {1: 1},
            {},
            {},
        ]
    rows = results_sheet(view, {person.id: person for person in (idle, ann, bob)}, {}).csv().splitlines()[1:]
    assert [row.replace('"', "").split(",")[:2] for row in rows] == [["1", "Bob"], ["2", "Ann"], ["", "Idle"]]


async def test_cancelled_arena_has_no_places_and_is_not_listed_as_finished(evening):
    (ann,) = await evening.people("Ann")
    cancelled, played = await evening.arena(ann, starts_in=DAY), await evening.arena(ann)
    views = []
    for arena in cancelled, played:
        await evening.club.arenas.end(evening.organiser, arena, void=False)
        views.append(await evening.arena_when(arena, lambda view: view.phase is Phase.FINISHED))
    assert [view.cancelled for view in views] == [True, False]
    assert ([row.place for row in views[0].standings], views[0].podium) == ([None], ())
    assert [arena.plan.id for arena in await evening.club.arenas.finished(ann)] == [played]
