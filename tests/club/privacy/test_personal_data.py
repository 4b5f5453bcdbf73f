import io
import json
from zipfile import ZipFile

import pytest
from sqlalchemy import select

from flagfall.cli.folder import changing
from flagfall.club.accounts.enrolment import issue_token
from flagfall.club.accounts.queries import Audience
from flagfall.club.accounts.sign_in import Proof
from flagfall.infra.db.tables import metadata
from flagfall.infra.rooms.presence import Connect
from flagfall.rules.game.ending import Reason
from flagfall.rules.refusal import NotFound, Refused
from flagfall.web.privacy.data_file import data_file
from tests.support.school import add_group, slow_arena
from tests.support.signing_in import just_signed_in

pytestmark = pytest.mark.anyio


async def test_download_holds_the_profile_and_every_game_but_no_secret(evening, monkeypatch):
    monkeypatch.setattr("flagfall.club.games.service.PAGE", 1)
    club = evening.club
    zoe, ben = await evening.people("Zoë", "Ben")
    await club.sign_in.set_password(zoe, "sesame", just_signed_in(evening, zoe))
    await club.privacy_choices.show_games(ben, Audience.NOBODY)
    await slow_arena(evening, zoe, ben)
    await evening.play(*await evening.next_game(zoe, ben), "f2f3 e7e5 g2g4 d8h4")
    await evening.play(*await evening.next_game(zoe, ben), "b1a3")

    file = data_file(await club.personal_data.facts(zoe), club.games.all_as_pgn(zoe))
    with ZipFile(io.BytesIO(b"".join([chunk async for chunk in file]))) as archive:
        text, pgn = archive.read("account.json").decode(), archive.read("games.pgn").decode()
    facts = json.loads(text)
    assert (facts["profile"]["name"], facts["ratings"]["live"]["games"]) == ("Zoë", 1)
    assert "argon2" not in text
    assert pgn.count('"Zoë"') == 2
    assert pgn.index("Qh4#") < pgn.index("Na3")


async def test_deleting_resigns_and_leaves_the_opponent_a_whole_anonymous_game(evening):
    club = evening.club
    leaver, ben, teacher = await evening.people("Leaver", "Ben", "Teacher")
    add_group(evening, teacher, [leaver], kind="club", password=False)
    await club.privacy_choices.show_games(leaver, Audience.NOBODY)
    await club.sign_in.set_password(leaver, "sesame", just_signed_in(evening, leaver))
    session = await club.sign_in.with_password("Leaver", "sesame", "")
    leaver = await club.sign_in.identify(session)
    with changing(evening.engine) as connection:
        token = issue_token(connection, "Leaver", evening.wall)
    await club.privacy_choices.replace_name(ben, leaver.id)
    arena = await slow_arena(evening, leaver, ben)
    game, white, black = await evening.next_game(leaver, ben)
    await evening.play(game, white, black, "e2e4 e7e5 g1f3")

    for name, password, cause in (("Ben", "sesame", "type its name"), ("Leaver", "guess", "wrong")):
        with pytest.raises(Refused, match=cause):
            await club.personal_data.delete(leaver, name, Proof(password=password))
    assert (await club.games.look(game)).in_play
    await club.personal_data.delete(leaver, " leaver", Proof(password="sesame"))

    export = await club.games.export(ben, game)
    assert (export.record.ending.reason, export.record.ending.winner) == (Reason.RESIGNATION, white.id == ben.id)
    assert '"Former player"' in export.pgn()
    assert "2. Nf3" in export.pgn()
    view = await evening.arena_when(arena, lambda view: view.standings[0].sheet.points == 2)
    assert view.standings[1].paused
    with pytest.raises(NotFound):
        await club.games.export(None, game)
    assert (await club.sign_in.identify(session), await club.tokens.grant(token)) == (None, None)
    with evening.engine.connect() as connection:
        rows = {name: str(connection.execute(select(table)).all()) for name, table in metadata.tables.items()}
    assert [name for name, text in rows.items() if any(w in text.lower() for w in ("leaver", "argon"))] == []
    assert {name for name, text in rows.items() if leaver.id in text} == {
        "players",
        "ratings",
        "games",
        "entrants",
        "arena_entrants",
    }
    assert (await evening.people("Leaver"))[0].id != leaver.id


async def test_club_keeps_its_first_organiser_and_a_refusal_costs_no_game(evening):
    club, organiser = evening.club, evening.organiser
    (ben,) = await evening.people("Ben")
    await club.bus.send(Connect(organiser.id))
    await slow_arena(evening, organiser, ben)
    game, *_ = await evening.next_game(organiser, ben)
    with pytest.raises(Refused, match="must keep an organiser"):
        await club.personal_data.delete(organiser, "Organiser", Proof())
    await club.personal_data.check_may_delete(ben)
    assert (await club.games.look(game)).in_play
    assert not (await club.people.by_ids([ben.id]))[ben.id].deleted
