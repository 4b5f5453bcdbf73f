"""Events and presence between two nodes, over a wire that the test can cut."""

import asyncio

import pytest

from flagfall.club.accounts.notices import Notice
from flagfall.i18n import verbatim
from flagfall.infra.bus.delivery import Bus, Missed
from flagfall.infra.cluster import wire
from flagfall.infra.cluster.event_relay import PRESENCE, EventRelay
from flagfall.infra.cluster.shared_presence import SharedPresence
from flagfall.infra.rooms.presence import Attend, AwaySince, Connect, Disconnect, IsConnected, Presence

pytestmark = pytest.mark.anyio


class End:
    def __init__(self, epoch):
        self.bus, self.is_cut = Bus(), False
        presence = Presence(self.bus, lambda: 7)
        self.shared_presence = SharedPresence(presence)
        self.relay = EventRelay(epoch, self.post, self.bus, self.shared_presence)
        self.bus.relay = self.relay.broadcast
        presence.relay = lambda command: (
            self.shared_presence.own.count(command),
            self.relay.broadcast(PRESENCE, command),
        )

    def post(self, _, packet):
        if not self.is_cut:
            self.other.relay.receive(wire.decoded(wire.encoded(packet)))


@pytest.fixture
def ends():
    one, two = End(1), End(2)
    one.other, two.other = two, one
    return one, two


async def test_player_is_present_until_their_last_page_on_any_node_closes(ends):
    one, two = ends
    for end in ends:
        await end.bus.send(Connect("a"))
    await one.bus.send(Disconnect("a"))
    assert [await end.bus.send(IsConnected("a")) for end in ends] == [True, True]
    await two.bus.send(Disconnect("a"))
    assert [await end.bus.send(IsConnected("a")) for end in ends] == [False, False]


async def test_gap_is_told_to_listeners_and_mends_presence(ends):
    one, two = ends
    await one.bus.send(Connect("left"))
    one.is_cut = True
    await one.bus.send(Disconnect("left"))
    await one.bus.send(Connect("came"))
    one.bus.publish("player.a", Notice(0, verbatim("Lost")))
    one.is_cut = False
    heard = asyncio.Queue()
    with two.bus.listening("player.a", heard.put_nowait):
        telling = asyncio.create_task(two.relay.keep_reporting_gaps())
        one.relay.broadcast()
        assert await heard.get() == Missed()
        telling.cancel()
    assert [await two.bus.send(IsConnected(player)) for player in ("left", "came")] == [False, True]


async def test_retired_node_takes_its_players_with_it_and_is_not_heard_on_waking(ends):
    one, two = ends
    await one.bus.send(Attend("a", yes=True))
    assert (two.shared_presence.at_boards_through(1), await two.bus.send(AwaySince("a"))) == ({"a"}, None)
    two.relay.forget(1)
    await one.bus.send(Connect("a"))
    assert await two.bus.send(AwaySince("a")) == 7
