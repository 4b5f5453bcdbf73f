"""What was stored in any released format still opens. The dumps in formats/ are never edited."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from flagfall.cli.folder import opened_club
from flagfall.store.database import FILE_NAME
from flagfall.store.schema import FORMAT
from flagfall.store.tables import metadata
from tests.support.evening import Evening

DUMPS = sorted(Path(__file__).with_name("formats").glob("*.sql"))


def test_migrations_arrive_at_todays_tables_and_todays_format_has_a_dump(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    assert DUMPS[-1].stem == FORMAT


@pytest.mark.anyio
@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.stem)
async def test_club_stored_in_mid_game_opens_whole_and_plays_on(tmp_path, dump):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    with opened_club(tmp_path) as engine:
        evening = Evening(engine)
        evening.wall += 10**9
        await evening.open()
        club = evening.club
        one, two = await club.sign_in.by_token("old token"), await club.sign_in.by_session("old session")
        assert await club.sign_in.by_session(await club.sign_in.with_password("One", "old password", "")) == one
        assert sorted([one.rating.shown, two.rating.shown]) == [759, 1241]
        assert (await club.settings.preferences()).time_zone == "Europe/Oslo"

        (arena,) = await club.arenas.current()
        assert ([standing.sheet.points for standing in arena.standings], arena.countdown_ms) == ([2, 0], 3_584_000)
        (finished,) = [export async for export in club.games.export_arena(arena.plan.id)]
        assert "4. Qxf7#" in finished.pgn()
        game = await club.games.current(two)
        assert (game.moves, game.clock.white_ms) == (("d2d4", "d7d5"), 170_000)
        await club.games.move(one if game.terms.white == one.id else two, game.terms.id, "c2c4")
        await evening.close()
