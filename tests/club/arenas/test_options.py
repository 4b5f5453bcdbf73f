"""Berserk and bots, through the real rooms and store."""

from csv import DictReader

import pytest

from flagfall.cli.folder import changing
from flagfall.club.accounts.enrolment import enrol
from flagfall.club.accounts.queries import Kind
from flagfall.club.arenas.results_sheet import results_sheet
from flagfall.club.games.messages import Berserk, GameView, Moved, Resign
from flagfall.infra.rooms.presence import Connect
from flagfall.rules.refusal import Forbidden, Refused
from flagfall.rules.timing.berserk import Berserkers
from flagfall.rules.timing.units import HOUR
from tests.support.school import add_group

pytestmark = pytest.mark.anyio

TWELVE_PLIES = "a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 f2f3 f7f6 g2g3 g7g6"


async def new_bot(evening, name="Robot"):
    with changing(evening.engine) as connection:
        bot = enrol(connection, name, "casual", evening.wall, Kind.BOT)
    await evening.club.bus.send(Connect(bot.id))
    return bot


async def restart(evening):
    await evening.close()
    await evening.open()


async def test_berserk_is_told_and_its_clock_and_point_survive_restarts(evening):
    people = await evening.people("One", "Two")
    arena = await evening.arena(*people, berserk=True)
    game, white, black = await evening.next_game(*people)
    heard = []
    async with evening.club.games.follow(white, game, heard.append, lambda: None):
        await evening.club.bus.send(Berserk(game, black.id))
        await evening.club.bus.send(Berserk(game, black.id))
        await evening.play(game, white, black, "e2e4")
    assert [type(event) for event in heard] == [GameView, GameView, Moved]
    assert heard[1].after(heard[2]).berserk == Berserkers(black=True)

    await restart(evening)
    assert (await evening.club.games.look(game)).clock.black_ms == 90_000
    await evening.play(game, white, black, "e7e5")
    await restart(evening)
    await evening.play(game, white, black, TWELVE_PLIES)
    clock = (await evening.club.games.look(game)).clock
    assert (clock.white_ms, clock.black_ms) == (192_000, 90_000)

    await evening.club.bus.send(Resign(game, white.id))
    live = await evening.arena_when(arena, lambda view: view.standings[0].sheet.points)
    await restart(evening)
    stored = await evening.club.arenas.look(arena)
    assert [standing.sheet for standing in stored.standings] == [standing.sheet for standing in live.standings]
    rows = DictReader(results_sheet(stored, {person.id: person for person in people}, {}).csv().splitlines())
    scores = [(row["Name"], row["Points"], row["Berserk games"]) for row in rows]
    assert scores == [(black.name, "3", "1"), (white.name, "0", "0")]


async def test_berserk_is_refused_unless_an_arena_allows_it(evening):
    people = await evening.people("One", "Two")
    await evening.arena(*people)
    game, white, _ = await evening.next_game(*people)
    with pytest.raises(Refused, match="does not allow berserk"):
        await evening.club.bus.send(Berserk(game, white.id))
    assert (await evening.club.games.look(game)).clock.white_ms == 180_000


async def test_a_bot_plays_only_where_bots_are_allowed(evening):
    (person,), bot = await evening.people("One"), await new_bot(evening)
    with pytest.raises(Forbidden, match="does not allow bots"):
        await evening.arena(bot)
    with pytest.raises(Forbidden, match="Play now is for people"):
        await evening.club.arenas.play_now(bot)
    await evening.arena(person, bot, bots=True)
    game, *_ = await evening.next_game(person, bot)
    assert set((await evening.club.games.look(game)).terms.players) == {person.id, bot.id}


async def test_a_class_cannot_allow_bots_and_a_club_takes_only_its_members(evening):
    (teacher,), member, stranger = (
        await evening.people("Teacher"),
        await new_bot(evening),
        await new_bot(evening, "Tin"),
    )
    form, knights = add_group(evening, teacher, []), add_group(evening, teacher, [member], "club")
    evening.organiser = (await evening.club.people.by_ids([teacher.id]))[teacher.id]
    with pytest.raises(Refused, match="Bots never play in a class's tournament"):
        await evening.arena(group=form, bots=True)
    assert await evening.club.arenas.current() == []
    arena = await evening.arena(member, group=knights, bots=True)
    with pytest.raises(Forbidden, match="for the members"):
        await evening.club.arenas.join(stranger, arena)
    with pytest.raises(Forbidden, match="does not allow bots"):
        await evening.arena(member, group=knights)


async def test_next_weeks_arena_keeps_both_options(evening):
    arena = await evening.arena(berserk=True, bots=True)
    await evening.club.weekly.repeat(evening.organiser, arena)
    _, following = await evening.club.arenas.current()
    assert following.plan.starts_at > evening.wall + HOUR
    assert (following.plan.berserk, following.plan.bots) == (True, True)
