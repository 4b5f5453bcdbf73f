"""What was stored in any released format still opens. The dumps in formats/ are never edited."""

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from flagfall.cli.folder import opened_club
from flagfall.club.admission import SignUp
from flagfall.club.badges import Badge
from flagfall.club.tokens import Scope
from flagfall.game.ending import Reason
from flagfall.house.roster import BY_ID
from flagfall.store import players
from flagfall.store.schema import FORMAT
from flagfall.store.tables import metadata
from flagfall.timing.berserk import NOBODY
from flagfall.timing.units import DAY
from flagfall.trainer.puzzle import Origin
from tests.support.dumps import DUMPS, load
from tests.support.evening import Evening
from tests.support.games import QUEEN_MUST_BE_TAKEN

pytestmark = pytest.mark.both_databases


@pytest.fixture
def opened_dump(tmp_path, empty_database):
    def opened_dump(dump, *changes):
        load(tmp_path, dump, *changes, database=empty_database)
        return opened_club(tmp_path, empty_database)

    return opened_dump


def test_migrations_arrive_at_todays_tables_and_todays_format_has_a_dump(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    assert DUMPS[-1].stem == FORMAT


@pytest.mark.anyio
@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.stem)
async def test_club_stored_in_mid_game_opens_whole_and_plays_on(opened_dump, dump):
    with opened_dump(dump) as engine:
        evening = Evening(engine)
        evening.wall += 10**9
        await evening.open()
        club = evening.club
        one, two = (await club.tokens.grant("old token")).player, await club.sign_in.by_session("old session")
        assert await club.sign_in.by_session(await club.sign_in.with_password("One", "old password", "")) == one
        assert sorted([one.rating.shown, two.rating.shown]) == [759, 1241]
        assert (await club.settings.preferences()).time_zone == "Europe/Oslo"

        (arena,) = [view for view in await club.arenas.current() if view.standings]
        assert ([standing.sheet.points for standing in arena.standings], arena.countdown_ms) == ([2, 0], 3_584_000)
        (finished,) = [export async for export in club.games.export_arena(None, arena.plan.id)]
        assert "4. Qxf7#" in finished.pgn()
        game = await club.games.current(two)
        assert (game.moves, game.clock.white_ms) == (("d2d4", "d7d5"), 170_000)
        assert (arena.plan.berserk, arena.plan.bots) == (False, False)
        assert game.berserk == finished.record.berserk == NOBODY
        await club.games.move(one if game.terms.white == one.id else two, game.terms.id, "c2c4")
        await evening.close()


@pytest.mark.anyio
async def test_flag_that_awaited_its_verdict_in_format_0001_is_judged_by_the_rule_it_was_played_under(opened_dump):
    game, moves = "mWxvl0FH", QUEEN_MUST_BE_TAKEN.split()
    with opened_dump(
        DUMPS[0],
        f"DELETE FROM moves WHERE game_id = '{game}'",
        *(f"INSERT INTO moves VALUES ('{game}', {ply}, '{uci}', 9000, 0, 0)" for ply, uci in enumerate(moves, 1)),
        f"UPDATE games SET plies = {len(moves)}, turn_spent_ms = 9000, turn_running_from = NULL,"
        f" flagged_at = 1800000015000 WHERE id = '{game}'",
    ) as engine:
        evening = Evening(engine)
        evening.wall += 10**9
        await evening.open()
        view = await evening.game_when(game, lambda view: view.ending)
        assert (view.ending.reason, view.ending.result) == (Reason.FLAG, "1-0")
        arena = await evening.arena_when(view.terms.arena, lambda arena: arena.standings[1].sheet.points == 2)
        assert arena.plan.timeout_rules == view.terms.timeout_rules == "lichess"
        assert (await evening.club.settings.preferences()).play_now_timeout_rules == "fide"
        await evening.close()


@pytest.mark.anyio
async def test_rules_and_explanation_stored_in_format_0002_are_read_back(opened_dump):
    with opened_dump(DUMPS[1]) as engine:
        evening = Evening(engine)
        await evening.open()
        (arena,) = await evening.club.arenas.finished(None)
        (game,) = [export.record async for export in evening.club.games.export_arena(None, arena.plan.id)]
        assert arena.plan.timeout_rules == game.terms.timeout_rules == "chesscom"
        assert (game.ending.result, "White" in game.ending.explanation) == ("1/2-1/2", True)
        await evening.close()


@pytest.mark.anyio
async def test_groups_friends_awards_and_trainer_stored_in_format_0008_are_read_back(opened_dump):
    with opened_dump(DUMPS[2]) as engine:
        evening = Evening(engine)
        evening.wall += DAY
        await evening.open()
        club, organiser = evening.club, evening.organiser
        teacher, three, four = [await club.friends.invitations.named(name) for name in ("Teacher", "Three", "Four")]
        assert (await club.running.admission(organiser)).sign_up is SignUp.BY_CODE

        (form,), (knights,) = await club.groups.classes.of(teacher), await club.groups.clubs.of(three)
        (pupil,) = await club.groups.classes.pupils(teacher, form.id)
        assert (pupil.real_name, form.challenges, form.house_games) == ("Zoë Müller", False, True)
        assert await club.sign_in.by_session(await club.sign_in.with_code("MMJQMTQJ", "")) == pupil.player
        (weekly,) = await club.running.weekly.repeating()
        assert (await club.arenas.plan(weekly)).group == knights.id

        assert [player.id for player in await club.safety.replaced(three)] == [four.id]
        assert [report.player.name for report in await club.running.moderation.reported(organiser)] == ["Four"]
        assert await club.friends.greetings.is_muted(three)

        agenda = await club.friends.for_home(three)
        (invitation,), (turn,) = agenda.sent, agenda.their_turn
        assert (await club.friends.holidays.allowance(four)).current.days == 20
        assert turn.deadline >= evening.wall + 33 * DAY
        await club.games.move(four, turn.game, "d7d6")
        await club.friends.invitations.accept(four, invitation.id)

        profiles = club.looking_back.profiles
        winners = [(await club.tokens.grant("old token")).player, await club.sign_in.by_session("old session")]
        assert [len((await profiles.of(None, player.id)).cups) for player in (three, four)] == [1, 1]
        assert Badge.FIRST_WIN in (await profiles.of(None, max(winners, key=lambda p: p.rating.value).id)).badges

        puzzle, solver = await club.trainer.puzzle_for(three)
        assert (solver.level.shown, solver.level.games, solver.puzzle) == (1026, 1, puzzle.id)
        supply = await club.trainer.supply(organiser)
        assert (supply[Origin.CLUB], supply[Origin.IMPORTED]) == (1, 1)
        await evening.close()


@pytest.mark.anyio
async def test_scopes_bots_and_berserk_stored_in_format_0010_are_read_back(opened_dump):
    with opened_dump(DUMPS[3]) as engine:
        evening = Evening(engine)
        evening.wall += DAY
        await evening.open()
        club = evening.club
        grant = await club.tokens.grant("scoped token")
        assert (grant.player.is_bot, grant.scopes) == (True, {Scope.BOT_PLAY, Scope.TOURNAMENT_WRITE})
        assert [token.label for token in await club.tokens.of(grant.player)] == ["My engine"]

        arena = await club.arenas.look("Bz7kQw2m")
        assert (arena.plan.berserk, arena.plan.bots, arena.podium[0].player) == (True, True, grant.player.id)
        (won,), (lost,) = (standing.sheet.marks for standing in arena.standings)
        assert (won.points, won.berserk, lost.berserk) == (3, True, False)
        clock = (await club.games.look(won.game)).clock
        assert sorted([clock.white_ms, clock.black_ms]) == [90_000, 192_000]
        await evening.close()


def test_older_club_gains_the_new_characters_and_a_person_keeps_a_name_that_is_now_ones(opened_dump):
    with (
        opened_dump(
            DUMPS[1],
            "UPDATE players SET name = 'Lordly Lion', name_key = 'lordly lion' WHERE name = 'One'",
            "UPDATE ratings SET value = 1666, games = 9 WHERE player_id = 'house-owl'",
        ) as engine,
        engine.connect() as connection,
    ):
        house, person = players.by_ids(connection, BY_ID), players.by_name_key(connection, "lordly lion")
    assert house.keys() == BY_ID.keys()
    assert (house["house-owl"].rating.shown, house["house-owl"].rating.games) == (1666, 9)
    assert (house["house-dragon"].name, house["house-dragon"].rating.shown) == ("Dazzling Dragon", 2200)
    assert (person.name, person.is_house, house["house-lion"].name) == ("Lordly Lion", False, "Lordly Lion (house)")
