import pytest

from flagfall.infra.bus.delivery import Bus, Event
from flagfall.infra.bus.inbox import CAPACITY, Inbox


def test_faulty_listener_does_not_keep_an_event_from_the_others():
    bus, heard = Bus(), []
    with bus.listening("topic", lambda _: 1 / 0), bus.listening("topic", heard.append):
        bus.publish("topic", Event(1))
    bus.publish("topic", Event(2))
    assert heard == [Event(1)]


@pytest.mark.anyio
async def test_reader_that_falls_behind_is_cut_off_rather_than_sent_a_gap():
    inbox = Inbox()
    for number in range(1, CAPACITY + 2):
        inbox.put(number)
    assert await inbox.get() == 1
    inbox.put(10_000)
    assert [await inbox.get() for _ in range(CAPACITY)] == [*range(2, CAPACITY + 1), None]
