import asyncio
import os
from time import sleep

import pytest

from flagfall.live.workers import Workers
from flagfall.refusal import Unavailable
from tests.support.jobs import die_once, threads_around_numpy


@pytest.mark.anyio
async def test_worker_that_dies_is_replaced_and_its_job_is_run_again(tmp_path):
    workers, marker = Workers(1), tmp_path / "died"
    first = await workers.run(os.getpid)
    second = await workers.run(die_once, marker)
    await workers.close()
    assert len({os.getpid(), first, second}) == 3


@pytest.mark.anyio
async def test_closing_does_not_wait_for_a_long_job():
    workers = Workers(1)
    await workers.run(os.getpid)
    wanted, *forsaken = (asyncio.create_task(workers.run(sleep, 3600)) for _ in range(5))
    await asyncio.sleep(0.1)
    for job in forsaken:
        job.cancel()
    await workers.close()
    with pytest.raises(Unavailable, match="stopping"):
        await wanted


@pytest.mark.anyio
async def test_worker_starts_no_threads_for_linear_algebra(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "8")
    workers = Workers(1)
    before, after = await workers.run(threads_around_numpy)
    await workers.close()
    assert before == after
