"""The bus: commands go to one service, and events to a topic's listeners. In one process both are direct calls."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

log = logging.getLogger(__name__)

Reply = TypeVar("Reply")


class Command(msgspec.Struct, Generic[Reply], frozen=True, tag=True):
    """A request to one service, which answers with a `Reply` or raises `Refused`."""

    service: ClassVar[str]


class Event(msgspec.Struct, frozen=True, tag=True):
    """Something that has happened. `seq` rises with each change at its source, and starts again at a restart."""

    seq: int


class Missed(Event, frozen=True):
    """Events of this topic may have been lost between nodes, so read again whatever they would have told."""

    seq: int = 0


Handler = Callable[[Any], Awaitable[Any]]
Listener = Callable[[Event], None]


class Bus:
    def __init__(self) -> None:
        self._services: dict[str, Handler] = {}
        self._listeners: dict[str, list[Listener]] = {}
        self.relay: Callable[[str, Event], None] | None = None
        """Takes each event to the other nodes, if there are any."""

    def serve(self, service: str, handler: Handler) -> None:
        self._services[service] = handler

    def send(self, command: Command[Reply]) -> Awaitable[Reply]:
        return self._services[command.service](command)

    def publish(self, topic: str, event: Event) -> None:
        if self.relay:
            self.relay(topic, event)
        self.deliver(topic, event)

    def is_heard(self, topic: str) -> bool:
        return topic in self._listeners

    def topics(self) -> list[str]:
        """Returns the topics that have a listener in this process."""
        return list(self._listeners)

    def deliver(self, topic: str, event: Event) -> None:
        """Gives an event to this process's listeners, and to no other node."""
        for listener in tuple(self._listeners.get(topic, ())):
            try:
                listener(event)
            except Exception:
                # The event is already stored, so one faulty listener must not keep it from the others.
                log.exception("A listener to %s failed", topic)

    @contextmanager
    def listening(self, topic: str, listener: Listener) -> Iterator[None]:
        """Calls `listener` with each event of the topic, in order. It must return at once."""
        listeners = self._listeners.setdefault(topic, [])
        listeners.append(listener)
        try:
            yield
        finally:
            listeners.remove(listener)
            if not listeners:
                del self._listeners[topic]
