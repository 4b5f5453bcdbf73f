"""Encoding an event once, however many are told of it."""

from collections.abc import Callable
from typing import Generic, TypeVar

from cachetools import FIFOCache

from flagfall.infra.bus.delivery import Event

T = TypeVar("T")

REMEMBERED = 256


class EventCache(Generic[T]):
    """What has been made of recent events. They are known by identity, since hashing one costs as much as encoding."""

    def __init__(self) -> None:
        self._made: FIFOCache[int, tuple[Event, T]] = FIFOCache(REMEMBERED)

    def of(self, event: Event, make: Callable[[], T]) -> T:
        known = self._made.get(id(event))
        if known is None:
            # Holding the event keeps its id from being used again.
            known = self._made[id(event)] = event, make()
        return known[1]


class Latest(Generic[T]):
    """A cheaper `EventCache` for listeners who are told one after the other, such as a game's two players."""

    _event: Event | None = None
    _made: T

    def of(self, event: Event, make: Callable[[], T]) -> T:
        if event is not self._event:
            self._made, self._event = make(), event
        return self._made
