"""Telling a game's spectators, after its players and a few at a time, so that no crowd holds up the next move."""

import asyncio
import logging
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from flagfall.infra.bus.delivery import Bus, Event, Listener
from flagfall.infra.bus.inbox import CAPACITY

log = logging.getLogger(__name__)

AT_A_TIME = 16
PAUSE_SECONDS = 0.001
"""A real pause, because the writer's thread cannot run while the loop is busy."""


class Spectators:
    """One listener to a topic, on behalf of many. If it falls far behind it skips events, as a `Follower` allows."""

    def __init__(self, bus: Bus, topic: str) -> None:
        self.listeners: dict[Listener, None] = {}
        """A set that keeps its order."""
        self._news: deque[Event] = deque(maxlen=CAPACITY)
        self._arrival = asyncio.Event()
        self._resources = ExitStack()
        self._resources.enter_context(bus.listening(topic, self._hear))
        self._resources.callback(asyncio.create_task(self._keep_telling()).cancel)

    def close(self) -> None:
        self._resources.close()

    def _hear(self, event: Event) -> None:
        self._news.append(event)
        self._arrival.set()

    async def _keep_telling(self) -> None:
        """What happens during one round goes out together in the next."""
        while await self._arrival.wait():
            news = tuple(self._news)
            self._news.clear()
            self._arrival.clear()
            for number, listener in enumerate(tuple(self.listeners)):
                if number % AT_A_TIME == 0:
                    await asyncio.sleep(PAUSE_SECONDS)
                if listener in self.listeners:
                    _tell(listener, news)


class SpectatorsByGame:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._open: dict[str, Spectators] = {}

    @contextmanager
    def listening(self, topic: str, listener: Listener) -> Iterator[None]:
        """Like `Bus.listening`, but events come a little later, and the first may be from just before."""
        if topic not in self._open:
            self._open[topic] = Spectators(self._bus, topic)
        spectators = self._open[topic]
        spectators.listeners[listener] = None
        try:
            yield
        finally:
            del spectators.listeners[listener]
            if not spectators.listeners:
                self._open.pop(topic).close()


def _tell(listener: Listener, news: tuple[Event, ...]) -> None:
    try:
        for event in news:
            listener(event)
    except Exception:
        log.exception("A spectator's listener failed")
