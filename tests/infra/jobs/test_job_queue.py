import asyncio
import os
import threading
from dataclasses import replace
from time import sleep

import psutil
import pytest

from flagfall.infra.jobs.kind import OverLimit, ProcessJobs, ThreadJobs, WorkerDied
from flagfall.infra.jobs.service import Jobs
from flagfall.rules.refusal import TooOften, Unavailable
from tests.support.jobs import die_each_time, die_once, hoard, threads_around_numpy

pytestmark = pytest.mark.anyio

KIND = ProcessJobs(name="tests", seconds=60, megabytes=300, niceness=0)
SUMS = ThreadJobs(name="sums", most_waiting=3, most_waiting_each=2)


@pytest.fixture
async def jobs():
    jobs = Jobs()
    yield jobs
    await jobs.aclose()


async def test_worker_starts_with_the_first_job_survives_its_error_and_stops_when_idle(jobs):
    threads = set(threading.enumerate())
    queue = jobs.queue(replace(KIND, idle_seconds=0.05))
    assert set(threading.enumerate()) <= threads
    worker = await queue.run(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        await queue.run(int, "seven")
    assert await queue.run(os.getpid) == worker != os.getpid()
    async with asyncio.timeout(30):
        while psutil.pid_exists(worker):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert await queue.run(abs, -1) == 1


async def test_job_whose_worker_dies_is_run_once_more(jobs, tmp_path):
    queue = jobs.queue(KIND)
    assert await queue.run(os.getpid) != await queue.run(die_once, tmp_path / "died")


async def test_job_that_kills_every_worker_is_given_up_and_takes_no_other_with_it(jobs, tmp_path):
    queue, tally = jobs.queue(KIND), tmp_path / "tries"
    killer, other = await asyncio.gather(queue.run(die_each_time, tally), queue.run(abs, -1), return_exceptions=True)
    assert (type(killer), tally.read_text(), other) == (WorkerDied, "xx", 1)


async def test_job_is_stopped_at_its_limit_of_time(jobs):
    with pytest.raises(OverLimit, match=r"more than 0\.2 s"):
        await jobs.queue(replace(KIND, seconds=0.2)).run(sleep, 3600)


async def test_job_is_stopped_at_its_limit_of_memory_and_none_pays_for_what_an_earlier_one_kept(jobs):
    queue = jobs.queue(KIND)
    assert await queue.run(hoard, 150, 0) != await queue.run(hoard, 150, 0.1)
    with pytest.raises(OverLimit, match="more than 300 MB"):
        await queue.run(hoard, 300, 3600)


async def test_job_waits_for_no_other_kind_and_closing_waits_for_no_job(jobs):
    queue = jobs.queue(KIND)
    worker = await queue.run(os.getpid)
    running, waiting, forsaken = (asyncio.create_task(queue.run(sleep, 3600)) for _ in range(3))
    assert await jobs.queue(SUMS).run(abs, -1) == 1
    forsaken.cancel()
    await jobs.aclose()
    for job in running, waiting, jobs.queue(replace(KIND, name="later")).run(abs, 1):
        with pytest.raises(Unavailable, match="stopping"):
            await job
    assert not psutil.pid_exists(worker)


async def test_one_address_neither_fills_the_queue_nor_goes_twice_while_another_waits(jobs):
    queue, done = jobs.queue(SUMS), []
    asked = [("school", 1), ("school", 2), ("school", 3), ("home", 4), ("library", 5)]
    _, _, too_many, _, full = await asyncio.gather(
        *(queue.run(done.append, number, address=address) for address, number in asked), return_exceptions=True
    )
    assert (done, type(too_many), type(full)) == ([1, 4, 2], TooOften, Unavailable)
    assert await queue.run(abs, 3, address="school") == 3


async def test_worker_starts_no_threads_for_linear_algebra(jobs, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "8")
    before, after = await jobs.queue(KIND).run(threads_around_numpy)
    assert before == after
