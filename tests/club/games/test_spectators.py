import asyncio
from contextlib import AsyncExitStack, ExitStack

import pytest

from flagfall.club.games import spectators
from flagfall.club.games.spectators import AT_A_TIME, SpectatorsByGame
from flagfall.infra.bus.delivery import Bus, Event
from flagfall.infra.bus.inbox import CAPACITY
from tests.support.in_process_club import eventually

pytestmark = pytest.mark.anyio


async def test_players_are_told_first_and_a_crowd_a_few_at_a_time(evening, monkeypatch):
    monkeypatch.setattr(spectators, "PAUSE_SECONDS", 0)
    people = await evening.people("One", "Two")
    await evening.arena(*people)
    game, white, black = await evening.next_game(*people)
    crowd, told = 2 * AT_A_TIME + 1, []
    async with AsyncExitStack() as stack:
        for viewer in *[None] * crowd, white, black:
            follow = evening.club.games.follow(viewer, game, lambda _, viewer=viewer: told.append(viewer), pytest.fail)
            await stack.enter_async_context(follow)
        told.clear()
        await evening.club.games.move(white, game, "e2e4")
        assert told == [white, black]
        while len(told) < crowd + 2:
            before = len(told)
            await asyncio.sleep(0)
            assert len(told) - before <= AT_A_TIME


async def test_gallery_that_falls_behind_keeps_only_the_latest_and_leaves_with_its_last_listener():
    bus, heard = Bus(), []
    with SpectatorsByGame(bus).listening("topic", heard.append):
        for seq in range(3 * CAPACITY):
            bus.publish("topic", Event(seq))
        await eventually(lambda: asyncio.sleep(0, heard))
    assert [event.seq for event in heard] == list(range(2 * CAPACITY, 3 * CAPACITY))
    assert bus.topics() == []


async def test_listener_that_fails_or_leaves_harms_no_other(caplog):
    bus, heard = Bus(), []
    galleries, leaver = SpectatorsByGame(bus), ExitStack()
    with galleries.listening("topic", lambda _: leaver.close() or 1 / 0):
        leaver.enter_context(galleries.listening("topic", lambda _: heard.append("after leaving")))
        with galleries.listening("topic", heard.append):
            bus.publish("topic", Event(1))
            await eventually(lambda: asyncio.sleep(0, heard))
    assert (heard, "ZeroDivisionError" in caplog.text) == ([Event(1)], True)


async def test_events_that_wait_for_a_slow_check_of_privacy_are_bounded(evening):
    privacy, heard, unsure, answers = evening.club.privacy, [], [], asyncio.Queue()
    answers.put_nowait(None)
    async with privacy.guarding(answers.get, heard.append, pytest.fail, lambda: unsure.append(True)) as tell:
        privacy.changed()
        for seq in range(CAPACITY):
            tell(Event(seq))
        assert unsure == []
        tell(Event(0))
        tell(Event(0))
        answers.put_nowait(None)
        await asyncio.sleep(0.01)
    assert (heard, unsure) == ([], [True])
