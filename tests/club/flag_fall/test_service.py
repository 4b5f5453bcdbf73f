import asyncio

import chess
import pytest

from flagfall.club.flag_fall import service as flag_fall_service
from flagfall.i18n import verbatim
from flagfall.infra.jobs.job_queue import JobQueue
from flagfall.infra.jobs.kind import WorkerDied
from flagfall.infra.jobs.service import Jobs
from flagfall.rules.refusal import TooOften

pytestmark = pytest.mark.anyio


class Bench:
    """A desk whose searches answer with their own number, or raise the next of `faults`."""

    def __init__(self):
        self.now, self.searches, self.faults = 0, 0, []
        self.desk = flag_fall_service.FlagFalls(Jobs(), lambda: self.now)

    async def run(self, *_, address=None):
        if self.faults:
            raise self.faults.pop()
        self.searches += 1
        return self.searches

    async def ask(self, address, position):
        return await self.desk.ruling(address, position, chess.WHITE)


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.setattr(flag_fall_service, "CHECKS_A_MINUTE", 3)
    monkeypatch.setattr(flag_fall_service, "MOST_REMEMBERED", 3)
    bench = Bench()
    monkeypatch.setattr(JobQueue, "run", bench.run)
    return bench


async def test_each_address_has_its_own_limit_and_a_known_answer_is_free(bench):
    assert await asyncio.gather(*(bench.ask("school", position) for position in "abca")) == [1, 2, 3, 1]
    with pytest.raises(TooOften, match="3 checks a minute"):
        await bench.ask("school", "d")
    assert await bench.ask("home", "d") == 4
    bench.now += 60_000
    assert await bench.ask("school", "e") == 5


async def test_answer_that_was_wanted_longest_ago_is_forgotten(bench):
    assert [await bench.ask(position, position) for position in "abcadab"] == [1, 2, 3, 1, 4, 1, 5]


async def test_failure_is_not_remembered_as_the_answer(bench):
    bench.faults = [WorkerDied(verbatim("It died."))] * 2
    with pytest.raises(WorkerDied):
        await bench.ask("school", "a")
    assert await bench.desk.guide() is None
    assert (await bench.ask("school", "a"), await bench.desk.guide()) == (1, 2)
