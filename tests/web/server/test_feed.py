"""What the live feed guarantees to every feature."""

import asyncio

import pytest

from flagfall.club.privacy.messages import PRIVACY, PrivacyChanged
from flagfall.infra.bus.delivery import Bus
from flagfall.web.server import feed
from flagfall.web.server.feed import Feeds, Source, Subscriber

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
def no_gaps(monkeypatch):
    for gap in "SHORTEST_GAP_SECONDS", "EXTRA_GAP_PER_PAGE", "RETRY_SECONDS":
        monkeypatch.setattr(feed, gap, 0)


class Noticeboard(Source):
    topic = "noticeboard"

    def __init__(self, *readings):
        self.readings = iter(readings)

    async def shared_parts(self, pages):
        parts = next(self.readings)()
        for page in pages:
            yield page, parts


async def first_message(bus, source):
    told = asyncio.Queue()
    with Feeds(bus).following(source, Subscriber(None, None, told.put_nowait)):
        return await asyncio.wait_for(told.get(), 10)


async def test_parts_read_before_a_change_of_privacy_are_not_sent():
    bus = Bus()

    def hidden_meanwhile():
        bus.publish(PRIVACY, PrivacyChanged(1))
        return {"name": "Secret"}

    assert b"Hidden" in await first_message(bus, Noticeboard(hidden_meanwhile, lambda: {"name": "Hidden"}))


async def test_rendering_that_fails_is_logged_and_tried_again(caplog):
    assert b"Ann" in await first_message(Bus(), Noticeboard(lambda: 1 / 0, lambda: {"name": "Ann"}))
    assert "ZeroDivisionError" in caplog.text


async def test_latecomer_shares_the_feed_and_gets_everything_while_others_get_only_what_changed():
    feeds, early, late = Feeds(Bus()), asyncio.Queue(), asyncio.Queue()
    source = Noticeboard(lambda: {"title": "Club", "name": "Ann"}, lambda: {"title": "Club", "name": "Bob"})
    with feeds.following(source, Subscriber(None, None, early.put_nowait)):
        await early.get()
        with feeds.following(Noticeboard(), Subscriber(None, None, late.put_nowait)):
            assert (await early.get()).endswith(b'"parts":{"name":"Bob"}}')
            assert (await late.get()).endswith(b'"parts":{"title":"Club","name":"Bob"}}')
    assert feeds.count(Noticeboard) == 0
