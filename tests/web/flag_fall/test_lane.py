import asyncio
import os
import time

import pytest

from flagfall.refusal import TooOften, Unavailable
from flagfall.web.pages.flag_fall import lane as lanes
from flagfall.web.pages.flag_fall.lane import Lane

pytestmark = pytest.mark.anyio


@pytest.fixture
def clock():
    return {"now": 0}


@pytest.fixture
def lane(clock):
    lane = Lane("sums", a_minute=3, each=2, at_once=3, now=lambda: clock["now"])
    yield lane
    lane.close()


async def test_each_address_has_its_own_limit_and_a_known_answer_is_free(lane, clock):
    assert [await lane.ask("school", abs, -number) for number in (1, 2, 3, 1)] == [1, 2, 3, 1]
    with pytest.raises(TooOften, match="3 sums a minute"):
        await lane.ask("school", abs, -4)
    assert await lane.ask("home", abs, -4) == 4
    clock["now"] += 60_000
    assert await lane.ask("school", abs, -5) == 5


async def test_oldest_answer_is_forgotten(lane, monkeypatch):
    monkeypatch.setattr(lanes, "REMEMBERED", 2)
    first, *_, last = [await lane.ask("school", os.urandom, size) for size in (16, 17, 18)]
    assert await lane.ask("home", os.urandom, 18) == last
    assert await lane.ask("home", os.urandom, 16) != first


async def test_one_address_neither_fills_the_queue_nor_goes_twice_while_another_waits(lane):
    done = []

    async def ask(address, number):
        done.append(await lane.ask(address, abs, number))

    *_, refusal, _ = await asyncio.gather(
        *(ask("school", number) for number in (1, 2, 3)), ask("home", 4), return_exceptions=True
    )
    assert (type(refusal), "2 sums waiting" in str(refusal), done) == (TooOften, True, [1, 4, 2])
    assert await lane.ask("school", abs, 3) == 3


async def test_full_queue_refuses_and_closing_does_not_wait_for_its_jobs(lane):
    assert await lane.run(os.getpid) != os.getpid()
    jobs = ("school", 1000), ("school", 1001), ("school", 1000), ("library", 1002)
    waiting = [asyncio.create_task(lane.ask(address, time.sleep, seconds)) for address, seconds in jobs]
    await asyncio.sleep(0)
    with pytest.raises(Unavailable, match="already has 3 sums"):
        await lane.ask("home", abs, 1)
    lane.close()
    for task in waiting:
        with pytest.raises(Unavailable, match="stopping"):
            await task
