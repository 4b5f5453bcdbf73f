"""Events and presence between nodes. NATS may lose a message, so each node numbers its own, and a gap is told."""

import asyncio
from collections.abc import Callable
from typing import Any

from flagfall.infra.bus.delivery import Bus, Command, Event, Missed
from flagfall.infra.cluster.shared_presence import Roll, RollCall, SharedPresence
from flagfall.infra.cluster.wire import Letter, News, packed, unpacked
from flagfall.infra.rooms.presence import PLAYER_TOPICS, PresenceCommand

PRESENCE = "presence"
PLAYERS_A_SECOND = 100
"""A player's pages connect again when events were missed. That must not hold up the games being taken over."""

Post = Callable[[int | None, Letter], None]


class EventRelay:
    def __init__(self, epoch: int, post: Post, bus: Bus, shared_presence: SharedPresence) -> None:
        self._epoch, self._post, self._bus, self._shared_presence = epoch, post, bus, shared_presence
        self._sent = 0
        self._heard: dict[int, int] = {}
        self._gone: set[int] = set()
        self._missed = asyncio.Event()

    def greet(self) -> None:
        self.tell(PRESENCE, self._shared_presence.own)
        self.tell(PRESENCE, RollCall(0))
        self._missed.set()

    def tell(self, topic: str = "", message: Event | Command[Any] | None = None) -> None:
        self._sent += 1
        self._post(None, News(self._epoch, self._sent, topic, None if message is None else packed(message)))

    def hear(self, news: News) -> None:
        if news.sender in self._gone:
            return
        last, self._heard[news.sender] = self._heard.get(news.sender, 0), news.count
        if news.count != last + 1:
            self.tell(PRESENCE, RollCall(0))
            self._missed.set()
        if news.parcel and news.topic == PRESENCE:
            self._note_presence(news.sender, unpacked(news.parcel))
        elif news.parcel and self._bus.is_heard(news.topic):
            self._bus.deliver(news.topic, unpacked(news.parcel))

    def is_gone(self, node: int) -> bool:
        return node in self._gone

    def senders(self) -> set[int]:
        return set(self._heard)

    def forget(self, node: int) -> None:
        """It may have stored what it did not live to tell, and what it says on waking is stale."""
        self._gone.add(node)
        self._heard.pop(node, None)
        self._shared_presence.forget(node)
        self._missed.set()

    async def keep_telling_of_gaps(self) -> None:
        players: list[str] = []
        while players or await self._missed.wait():
            if self._missed.is_set():
                self._missed.clear()
                topics = self._bus.topics()
                players = list(
                    dict.fromkeys([*players, *(topic for topic in topics if topic.startswith(PLAYER_TOPICS))])
                )
                for topic in topics:
                    if not topic.startswith(PLAYER_TOPICS):
                        self._bus.deliver(topic, Missed())
            if players:
                self._bus.deliver(players.pop(0), Missed())
                await asyncio.sleep(1 / PLAYERS_A_SECOND)

    def _note_presence(self, node: int, message: Roll | RollCall | PresenceCommand[None]) -> None:
        if isinstance(message, RollCall):
            self.tell(PRESENCE, self._shared_presence.own)
        elif isinstance(message, Roll):
            self._shared_presence.replace(node, message)
        else:
            self._shared_presence.note(node, message)
