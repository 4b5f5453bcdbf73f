import asyncio
from itertools import product

import pytest
from sqlalchemy import select

from flagfall.cli.folder import changing
from flagfall.club.accounts import queries as account_queries
from flagfall.club.accounts.queries import Audience
from flagfall.club.privacy import policy
from flagfall.i18n import verbatim
from flagfall.infra.db.tables import games
from flagfall.rules.refusal import NotFound, Refused
from tests.support.in_process_club import eventually
from tests.support.school import add_group, slow_arena

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("event", ["open", "club", "class"])
async def test_who_sees_a_game_for_every_pair_of_choices(evening, event):
    ann, ben, mate, teacher, other, colleague, founder = people = await evening.people(
        "Ann", "Ben", "Mate", "Teacher", "Other", "Colleague", "Founder"
    )
    add_group(evening, colleague, [other])
    groups = {
        "class": add_group(evening, teacher, [ann, ben, mate] if event == "class" else [mate]),
        "club": add_group(evening, founder, [ann, ben, mate], "club"),
    }
    arena = await slow_arena(evening, ann, ben, group=groups.get(event))
    game, *_ = await evening.next_game(ann, ben)
    viewers = {None, evening.organiser.id, *(person.id for person in people)}
    grown_ups = viewers - {mate.id, other.id}
    for choices in product(Audience, repeat=2):
        with changing(evening.engine) as connection:
            for player, audience in zip((ann, ben), choices, strict=True):
                account_queries.set_audience(connection, player.id, audience)
            see = {viewer for viewer in viewers if policy.seen_among(connection, viewer, [game])}
            lists = {viewer: select(games.c.id).where(policy.visible_games(viewer)) for viewer in viewers}
            assert {viewer for viewer in viewers if connection.scalar(lists[viewer])} == see
            see_arena = {viewer for viewer in viewers if policy.sees_tournament(connection, viewer, arena)}
            on_the_arenas_page = not policy.hidden_among(connection, [game])
        expected = {ann.id, ben.id, teacher.id} if event == "class" else {ann.id, ben.id}
        if event == "class" and Audience.NOBODY not in choices:
            expected.add(mate.id)
        elif event != "class" and set(choices) == {Audience.EVERYONE}:
            expected = grown_ups
        assert see == expected, choices
        assert see_arena == ({ann.id, ben.id, mate.id, teacher.id} if event == "class" else grown_ups)
        assert on_the_arenas_page == (see == see_arena)


@pytest.mark.parametrize("viewer", [None, "somebody"])
@pytest.mark.only_sqlite
async def test_filter_only_looks_rows_up_by_key_and_keeps_the_order_of_the_index(engine, viewer):
    page = select(games.c.id).where(games.c.number < 500, policy.visible_games(viewer)).order_by(games.c.number.desc())
    sql = page.limit(20).compile(engine, compile_kwargs={"literal_binds": True})
    with engine.connect() as connection:
        plan = [row.detail for row in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}")]
    assert [step for step in plan if "SCAN" in step or "TEMP B-TREE" in step] == []


async def test_spectator_hears_no_move_once_a_game_is_hidden_and_misses_none_otherwise(evening):
    club = evening.club
    ann, ben, fan = await evening.people("Ann", "Ben", "Fan")
    await slow_arena(evening, ann, ben)
    game, white, black = await evening.next_game(ann, ben)
    heard, own, hidden = [], [], asyncio.Event()
    async with club.games.follow(fan, game, heard.append, hidden.set), club.games.follow(ann, game, own.append, None):
        await asyncio.gather(
            club.privacy_choices.show_games(fan, Audience.NOBODY), club.games.move(white, game, "e2e4")
        )
        await eventually(lambda: asyncio.sleep(0, len(heard) == 2))
        await club.privacy_choices.show_games(ben, Audience.NOBODY)
        await club.games.move(black, game, "e7e5")
        await asyncio.wait_for(hidden.wait(), 30)
    assert ([event.uci for event in heard[1:]], [event.uci for event in own[1:]]) == (["e2e4"], ["e2e4", "e7e5"])
    with pytest.raises(NotFound, match="no such game"):
        await club.games.look_as(fan, game)


async def test_events_wait_while_the_gate_is_being_asked(evening):
    privacy, heard, answers = evening.club.privacy, [], asyncio.Queue()

    async def check():
        if not await answers.get():
            raise NotFound(verbatim("Hidden."))

    hidden = asyncio.Event()
    answers.put_nowait(True)
    async with privacy.guarding(check, heard.append, hidden.set) as tell:
        privacy.changed()
        tell("held, then passed on")
        assert heard == []
        answers.put_nowait(True)
        await eventually(lambda: asyncio.sleep(0, heard))
        privacy.changed()
        tell("held for good")
        answers.put_nowait(False)
        await hidden.wait()
        tell("too late")
    assert heard == ["held, then passed on"]


async def test_only_a_pupil_can_choose_the_class(evening):
    (ann,) = await evening.people("Ann")
    with pytest.raises(Refused, match="not in a class"):
        await evening.club.privacy_choices.show_games(ann, Audience.CLASS)
