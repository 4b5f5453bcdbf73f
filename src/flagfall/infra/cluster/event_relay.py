"""Events and presence between nodes. NATS may lose a message, so each node numbers its own, and reports a gap."""

import asyncio
from collections.abc import Callable
from typing import Any

from flagfall.infra.bus.delivery import Bus, Command, Event, Missed
from flagfall.infra.cluster.shared_presence import CountsRequest, PresenceCounts, SharedPresence
from flagfall.infra.cluster.wire import Broadcast, Packet, packed, unpacked
from flagfall.infra.rooms.presence import PLAYER_TOPICS, PresenceCommand

PRESENCE = "presence"
PLAYERS_A_SECOND = 100
"""A player's pages connect again when events were missed. That must not hold up the games being taken over."""

Post = Callable[[int | None, Packet], None]


class EventRelay:
    def __init__(self, epoch: int, post: Post, bus: Bus, shared_presence: SharedPresence) -> None:
        self._epoch, self._post, self._bus, self._shared_presence = epoch, post, bus, shared_presence
        self._sent = 0
        self._heard: dict[int, int] = {}
        self._gone: set[int] = set()
        self._missed = asyncio.Event()

    def announce_arrival(self) -> None:
        self.broadcast(PRESENCE, self._shared_presence.own)
        self.broadcast(PRESENCE, CountsRequest(0))
        self._missed.set()

    def broadcast(self, topic: str = "", message: Event | Command[Any] | None = None) -> None:
        self._sent += 1
        self._post(None, Broadcast(self._epoch, self._sent, topic, None if message is None else packed(message)))

    def receive(self, broadcast: Broadcast) -> None:
        if broadcast.sender in self._gone:
            return
        last, self._heard[broadcast.sender] = self._heard.get(broadcast.sender, 0), broadcast.count
        if broadcast.count != last + 1:
            self.broadcast(PRESENCE, CountsRequest(0))
            self._missed.set()
        if broadcast.payload and broadcast.topic == PRESENCE:
            self._note_presence(broadcast.sender, unpacked(broadcast.payload))
        elif broadcast.payload and self._bus.is_heard(broadcast.topic):
            self._bus.deliver(broadcast.topic, unpacked(broadcast.payload))

    def is_gone(self, node: int) -> bool:
        return node in self._gone

    def senders(self) -> set[int]:
        return set(self._heard)

    def forget(self, node: int) -> None:
        """Ignores a retired node from now on, and reports a gap: it may have stored changes that it never announced."""
        self._gone.add(node)
        self._heard.pop(node, None)
        self._shared_presence.forget(node)
        self._missed.set()

    async def keep_reporting_gaps(self) -> None:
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

    def _note_presence(self, node: int, message: PresenceCounts | CountsRequest | PresenceCommand[None]) -> None:
        if isinstance(message, CountsRequest):
            self.broadcast(PRESENCE, self._shared_presence.own)
        elif isinstance(message, PresenceCounts):
            self._shared_presence.replace(node, message)
        else:
            self._shared_presence.note(node, message)
