"""What a failing database, or a stop, does to the clocks."""

import threading
from contextlib import contextmanager

import pytest

from flagfall.cli.folder import changing
from flagfall.club.games.messages import Resign, game_topic
from flagfall.infra.db import settings, writer
from flagfall.infra.db.transactions import reading
from flagfall.rules.refusal import Unavailable
from flagfall.rules.timing.units import HOUR, MINUTE
from tests.support.in_process_club import eventually

pytestmark = pytest.mark.anyio


class Disk:
    """Stands between the writer and the database."""

    def __init__(self, monkeypatch):
        self.is_full, self.answers, self._writing = False, threading.Event(), writer.writing
        self.answers.set()
        monkeypatch.setattr(writer, "writing", self._write)

    @contextmanager
    def _write(self, connection, **options):
        self.answers.wait()
        if self.is_full:
            raise OSError("the disk is full")
        with self._writing(connection, **options):
            yield


@pytest.fixture
def disk(evening, monkeypatch):
    disk = Disk(monkeypatch)
    yield disk
    disk.is_full = False
    disk.answers.set()


async def health_is(evening, *, good, hangs=False):
    async def question():
        await evening.beat(stored=not hangs)
        return (evening.club.health.fault is None) == good

    await eventually(question)


async def think(evening, ms):
    """Lets time pass, and a heartbeat be stored after it."""
    evening.pass_time(ms)
    await evening.beat()
    with reading(evening.engine) as connection:
        assert settings.get(connection, settings.HEARTBEAT) == evening.wall


@pytest.mark.only_sqlite
async def test_no_flag_falls_behind_a_refused_move_though_nothing_else_fails(evening, table):
    _, game, white, _ = table
    await think(evening, 179_900)
    with changing(evening.engine) as connection:
        connection.exec_driver_sql("CREATE TRIGGER fault BEFORE INSERT ON moves BEGIN SELECT RAISE(FAIL, 'fault'); END")
    move = evening.club.games.move(white, game, "g2g4")
    evening.pass_time(3000)
    view = await evening.club.games.look(game)
    with pytest.raises(Unavailable):
        await move
    assert (view.in_play, view.clock.white_ms) == (True, 100)


async def test_long_fault_holds_games_and_arenas_and_its_end_gives_time_to_come_back(evening, table, disk):
    arena, game, white, _ = table
    await think(evening, 170_000)
    countdown, faults = (await evening.club.arenas.look(arena)).countdown_ms, []
    disk.is_full = True
    with evening.club.health.watching(faults.append):
        with pytest.raises(Unavailable, match="the disk is full"):
            await evening.club.games.move(white, game, "g2g4")
        for _ in range(3):
            evening.pass_time(25_000)
            await evening.game_when(game, lambda view: view.clock.hold_ms == 30_000)
        evening.pass_time(2000)
        disk.is_full = False
        await health_is(evening, good=True)
    assert [fault.cause and "full" in str(fault.cause) for fault in faults] == [True, None]
    for _ in "as it runs", "as it is stored":
        clock = (await evening.club.games.look(game)).clock
        assert (clock.white_ms, clock.hold_ms) == (10_000, 30_000)
        assert (await evening.club.arenas.look(arena)).countdown_ms == countdown
        await evening.close()
        await evening.open()


async def test_restart_during_a_fault_charges_none_of_it(evening, table, disk):
    _, game, _, _ = table
    await think(evening, 10_000)
    disk.is_full = True
    await health_is(evening, good=False)
    evening.pass_time(20_000)
    await evening.close()
    disk.is_full = False
    await evening.open()
    assert (await evening.club.games.look(game)).clock.white_ms == 170_000


async def test_disk_that_hangs_is_a_fault_and_no_flag_falls_when_it_wakes(evening, table, disk):
    _, game, _, _ = table
    await think(evening, 170_000)
    disk.answers.clear()
    await health_is(evening, good=False, hangs=True)
    assert "stopped answering" in str(evening.club.health.fault)
    for _ in range(3):
        evening.pass_time(20_000)
        await evening.beat(stored=False)
    disk.answers.set()
    await health_is(evening, good=True)
    view = await evening.club.games.look(game)
    assert (view.in_play, view.clock.white_ms) == (True, 10_000)


async def test_result_that_the_arena_could_not_store_counts_once_afterwards(evening, table, disk):
    arena, game, white, black = table

    def fail_from_now(_):
        disk.is_full = True

    with evening.club.bus.listening(game_topic(game), fail_from_now):
        await evening.club.bus.send(Resign(game, white.id))
    await health_is(evening, good=False)
    disk.is_full = False
    view = await evening.arena_when(arena, lambda view: view.standings[0].sheet.points)
    assert [(standing.player, standing.sheet.points) for standing in view.standings] == [(black.id, 2), (white.id, 0)]
    await health_is(evening, good=True)
    evening.pass_time(MINUTE)
    assert (await evening.next_game(white, black))[0] != game


async def test_time_that_a_stop_takes_is_charged_to_nobody(evening, table):
    arena, game, _, _ = table
    evening.pass_time(3 * MINUTE - 100)
    countdown = (await evening.club.arenas.look(arena)).countdown_ms
    evening.club.health.stopping()
    evening.pass_time(4000)
    assert (await evening.club.games.look(game)).in_play
    await evening.close()
    evening.wall += HOUR
    await evening.open()
    assert (await evening.club.games.look(game)).clock.white_ms == 100
    assert (await evening.club.arenas.look(arena)).countdown_ms == countdown
