import asyncio

import chess
import msgspec
import pytest

from flagfall.cli.folder import changing
from flagfall.club.games import queries as game_queries
from flagfall.club.games.messages import Draw, Move, game_topic
from flagfall.infra.db import writer
from flagfall.infra.db.transactions import reading
from flagfall.infra.jobs.job_queue import JobQueue
from flagfall.infra.rooms.presence import EVERYONE
from flagfall.rules.game.ending import Reason
from flagfall.rules.refusal import NotFound, Refused, Unavailable
from flagfall.rules.timing.units import HOUR

pytestmark = pytest.mark.anyio


def stored(evening, game):
    with reading(evening.engine) as connection:
        return game_queries.load(connection, game)


async def test_move_is_stored_before_anybody_hears_of_it(evening, table):
    _, game, white, _ = table
    seen = []
    with evening.club.bus.listening(game_topic(game), lambda _: seen.append(len(stored(evening, game).plies))):
        await evening.club.games.move(white, game, "g2g4")
    assert seen == [3]


@pytest.mark.only_sqlite
async def test_move_that_cannot_be_stored_is_refused_and_can_be_sent_again(evening, table):
    _, game, white, _ = table
    with changing(evening.engine) as connection:
        connection.exec_driver_sql("CREATE TRIGGER fault BEFORE INSERT ON moves BEGIN SELECT RAISE(FAIL, 'fault'); END")
    with pytest.raises(Unavailable):
        await evening.club.games.move(white, game, "g2g4")
    with changing(evening.engine) as connection:
        connection.exec_driver_sql("DROP TRIGGER fault")
    await evening.club.games.move(white, game, "g2g3")
    assert (await evening.club.games.look(game)).moves == ("f2f3", "e7e5", "g2g3")


async def test_mating_move_sent_twice_gives_one_result_and_one_rating_change(evening, table):
    arena, game, white, black = table
    await evening.club.games.move(white, game, "g2g4")
    twice = await asyncio.gather(*(evening.club.games.move(black, game, "d8h4") for _ in "12"), return_exceptions=True)
    assert twice[0] is None
    assert isinstance(twice[1], Refused)
    assert (await evening.club.people.by_ids([black.id]))[black.id].rating.games == 1
    assert [standing.sheet.points for standing in (await evening.club.arenas.look(arena)).standings] == [2, 0]


async def test_move_in_the_same_millisecond_as_the_flag_is_late(evening, table):
    _, game, white, _ = table
    evening.pass_time(182_000)
    with pytest.raises(Refused, match="flag"):
        await evening.club.games.move(white, game, "g2g4", thought_ms=0)
    view = await evening.game_when(game, lambda view: view.ending)
    assert (view.ending.reason, view.ending.winner, view.clock.white_ms) == (Reason.FLAG, chess.BLACK, 0)


async def test_move_received_in_time_stands_however_long_it_queues(evening, table):
    _, game, white, _ = table
    evening.pass_time(179_999)
    received = evening.club.games.move(white, game, "g2g4")
    evening.pass_time(4000)
    await received
    clock = (await evening.club.games.look(game)).clock
    assert (clock.white_ms, clock.black_ms) == (2001, 180_000)


async def test_flag_awaiting_its_verdict_holds_the_podium_and_is_asked_again_after_a_restart(evening, table):
    arena, game, _, _ = table
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(JobQueue, "run", lambda *_: asyncio.Event().wait())
        evening.pass_time(182_000)
        await evening.club.arenas.end(evening.organiser, arena, void=False)
        assert (await evening.club.games.look(game)).awaits_verdict
        assert (await evening.club.arenas.look(arena)).phase == "closing"
        await evening.close()
    assert (stored(evening, game).flagged_at, stored(evening, game).ending) == (evening.wall, None)
    await evening.open()
    assert (await evening.arena_when(arena, lambda view: view.podium)).podium[0].sheet.points == 2


@pytest.mark.parametrize(
    ("wall", "steady"), [(HOUR, HOUR), (HOUR, 5001), (-HOUR, 5001)], ids=["sleep", "virtual machine", "set back"]
)
async def test_gap_in_the_heartbeat_is_charged_to_nobody(evening, table, wall, steady):
    arena, game, white, _ = table
    evening.pass_time(10_000)
    before = await evening.club.arenas.look(arena)
    evening.wall, evening.steady = evening.wall + wall, evening.steady + steady
    clock = (await evening.club.games.look(game)).clock
    assert (clock.white_ms, clock.hold_ms) == (170_000, 30_000)
    assert (await evening.club.arenas.look(arena)).countdown_ms == before.countdown_ms
    await evening.club.games.move(white, game, "g2g4")


async def test_store_that_fails_for_long_is_an_outage(evening, table, monkeypatch):
    _, game, white, _ = table

    def fail(_):
        raise OSError("disk full")

    with monkeypatch.context() as patch:
        patch.setattr(writer, "writing", fail)
        evening.pass_time(2000)
        await evening.game_when(game, lambda view: view.clock.hold_ms)
        for _ in range(2):
            evening.pass_time(25_000)
            await evening.game_when(game, lambda view: view.clock.hold_ms == 30_000)
    await evening.club.games.move(white, game, "g2g4")
    assert (await evening.club.games.look(game)).clock.white_ms == 182_000


async def test_restarts_keep_the_clocks_and_the_draw_offer(evening, table):
    _, game, white, _ = table
    await evening.club.bus.send(Draw(game, white.id, yes=True))
    await evening.club.games.move(white, game, "g2g4")
    evening.pass_time(10_000)
    for _ in range(2):
        await evening.close()
        evening.wall += HOUR
        await evening.open()
        view = await evening.club.games.look(game)
        assert (view.clock.white_ms, view.clock.black_ms, view.draw_offer) == (182_000, 170_000, chess.WHITE)


async def test_messages_survive_serialisation(evening, table):
    arena, game, white, black = table
    messages = [Move(game, white.id, "g2g4", 2, 100)]
    bus = evening.club.bus
    with bus.listening(game_topic(game), messages.append), bus.listening(EVERYONE, messages.append):
        await evening.play(game, white, black, "g2g4 d8h4")
    messages.append(await evening.club.arenas.look(arena))
    assert len(messages) == 5
    for message in messages:
        assert msgspec.json.decode(msgspec.json.encode(message), type=type(message)) == message


async def test_unknown_game_is_not_found(evening):
    with pytest.raises(NotFound):
        await evening.club.games.look("nothing")
