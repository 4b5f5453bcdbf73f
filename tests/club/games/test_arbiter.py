"""Flag falls and dead positions in live games."""

import asyncio
from types import SimpleNamespace

import chess
import pytest

from flagfall.club.games import arbiter
from flagfall.club.games.messages import Resign
from flagfall.club.games.queries import ending_of as ending_of_row
from flagfall.club.settings.service import Preferences
from flagfall.infra.jobs.job_queue import JobQueue
from flagfall.rules.game.ending import Reason
from flagfall.rules.game.ruling import UNDECIDED, rule_on_flag
from flagfall.rules.timing.units import MINUTE
from flagfall.rules.verdict.dead import is_dead
from flagfall.rules.verdict.timeout import Rules
from tests.support.games import LOCKED, LONE_KNIGHT, QUEEN_MUST_BE_TAKEN, played

pytestmark = pytest.mark.anyio

KINGS_WALK = "d7e7 g3g2 e7e8 g2g1 e8d8 g1f1"


class Bench:
    """Does the workers' jobs in this process, so that a test can count them, hold them up and break them."""

    def __init__(self):
        self.asked, self.broken = [], set()
        self._open = {job: asyncio.Event() for job in (is_dead, rule_on_flag)}
        self.release(is_dead, rule_on_flag)

    def hold(self, job):
        self._open[job].clear()

    def release(self, *jobs):
        for job in jobs:
            self._open[job].set()

    async def run(self, job, board, *args):
        self.asked.append(board.ply())
        await self._open[job].wait()
        if job in self.broken:
            raise MemoryError
        return job(board, *args)


@pytest.fixture
def bench(monkeypatch):
    bench = Bench()
    monkeypatch.setattr(JobQueue, "run", bench.run)
    return bench


async def game_after(evening, moves, **options):
    people = await evening.people("One", "Two")
    await evening.arena(*people, **options)
    game, white, black = await evening.next_game(*people)
    await evening.play(game, white, black, moves)
    return game, white, black


async def ending_of(evening, game):
    return (await evening.game_when(game, lambda view: view.ending)).ending


async def test_flag_is_a_draw_by_default_if_no_moves_lead_to_mate_and_the_reason_is_kept(evening):
    game, _, _ = await game_after(evening, QUEEN_MUST_BE_TAKEN)
    evening.pass_time(5 * MINUTE)
    ending = await ending_of(evening, game)
    assert (ending.reason, ending.winner) == (Reason.FLAG, None)
    assert "White" in str(ending.explanation)
    await evening.close()
    await evening.open()
    assert await ending_of(evening, game) == ending
    (arena,) = await evening.club.arenas.current()
    assert [standing.sheet.points for standing in arena.standings] == [1, 1]
    pgn = " ".join((await evening.club.games.export(None, game)).pgn().split())
    assert '[Termination "time forfeit"]' in pgn
    assert pgn.endswith(f"{ending.explanation} }} 1/2-1/2")


@pytest.mark.parametrize(
    ("moves", "rules", "winner"),
    [
        (QUEEN_MUST_BE_TAKEN, Rules.LICHESS, chess.WHITE),
        (LONE_KNIGHT, Rules.FIDE, chess.WHITE),
        (LONE_KNIGHT, Rules.CHESSCOM, None),
    ],
    ids=["lichess", "fide", "chesscom"],
)
async def test_arenas_rules_judge_the_flag_also_after_a_restart(evening, bench, moves, rules, winner):
    game, _, _ = await game_after(evening, moves, timeout_rules=rules)
    bench.hold(rule_on_flag)
    evening.pass_time(5 * MINUTE)
    assert (await evening.club.games.look(game)).awaits_verdict
    await evening.close()
    bench.release(rule_on_flag)
    await evening.open()
    ending = await ending_of(evening, game)
    assert (ending.reason, ending.winner, bool(ending.explanation)) == (Reason.FLAG, winner, True)


async def test_open_arena_takes_its_rules_from_the_settings(evening):
    (player,) = await evening.people("One")
    arenas = evening.club.arenas
    first = await arenas.play_now(player)
    await arenas.end(evening.organiser, first, void=True)
    await evening.club.settings.change(evening.organiser, Preferences(play_now_timeout_rules=Rules.USCHESS))
    second = await arenas.play_now(player)
    assert [(await arenas.plan(arena)).timeout_rules for arena in (first, second)] == [Rules.FIDE, Rules.USCHESS]


async def test_search_that_fails_leaves_the_loss_standing_and_says_so(evening, bench, caplog):
    game, _, _ = await game_after(evening, "e2e4 e7e5")
    bench.broken.add(rule_on_flag)
    evening.pass_time(5 * MINUTE)
    ending = await ending_of(evening, game)
    assert (ending.winner, ending.explanation) == (chess.BLACK, UNDECIDED)
    assert "The search for a verdict failed" in caplog.text
    caplog.clear()


async def test_proof_of_a_dead_position_holds_after_later_moves(evening, bench):
    bench.hold(is_dead)
    game, _, _ = await game_after(evening, f"{LOCKED} {KINGS_WALK}")
    assert (await evening.club.games.look(game)).in_play
    bench.release(is_dead)
    ending = await ending_of(evening, game)
    assert (ending.reason, ending.winner) == (Reason.DEAD_POSITION, None)


async def test_resignation_cannot_overtake_the_proof(evening, bench):
    bench.hold(is_dead)
    game, _, black = await game_after(evening, LOCKED)
    resigning = asyncio.ensure_future(evening.club.bus.send(Resign(game, black.id)))
    await evening.club.arenas.current()
    bench.release(is_dead)
    await resigning
    assert (await ending_of(evening, game)).reason is Reason.DEAD_POSITION


async def test_flag_neither_waits_for_the_proof_nor_overtakes_it(evening, bench):
    bench.hold(is_dead)
    game, _, _ = await game_after(evening, LOCKED, timeout_rules=Rules.LICHESS)
    evening.pass_time(10 * MINUTE)
    assert (await ending_of(evening, game)).reason is Reason.DEAD_POSITION


async def test_restart_looks_for_a_dead_position_again(evening, bench):
    bench.hold(is_dead)
    game, _, _ = await game_after(evening, LOCKED)
    await evening.close()
    bench.release(is_dead)
    await evening.open()
    assert (await ending_of(evening, game)).reason is Reason.DEAD_POSITION


async def test_failed_search_for_a_dead_position_lets_the_game_go_on(evening, bench, caplog):
    bench.broken.add(is_dead)
    game, _, black = await game_after(evening, LOCKED)
    await evening.club.bus.send(Resign(game, black.id))
    assert (await ending_of(evening, game)).reason is Reason.RESIGNATION
    assert "The search for a dead position failed" in caplog.text
    caplog.clear()


async def test_ordinary_moves_ask_nothing(evening, bench):
    await game_after(evening, "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6")
    assert bench.asked == []


async def test_long_ending_is_examined_again_only_after_a_move_that_cannot_be_undone(bench, monkeypatch):
    monkeypatch.setattr(arbiter, "may_be_dead", lambda _: True)
    game, tasks = played("e2e4 e7e5"), []
    watch = arbiter.DeadPositionWatch(bench, lambda work: tasks.append(asyncio.create_task(work)), pytest.fail)
    for uci in ["g1f3", "g8f6", "b1c3", "b8c6", "d2d3", "c6b8"]:
        watch.note(game := played(uci, game))
        assert not await watch.proves_dead()
    assert bench.asked == [3, 7]


def test_an_explanation_that_was_stored_as_english_text_still_shows():
    row = SimpleNamespace(reason="flag", white_won=None, ended_at=0, explanation="White has only a king {so}.")
    assert str(ending_of_row(row).explanation) == row.explanation
