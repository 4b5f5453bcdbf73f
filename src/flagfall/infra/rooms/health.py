"""Whether this server can store moves just now."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from flagfall.i18n import Message


class Fault(msgspec.Struct, frozen=True):
    cause: Message | None
    """None once it is over."""


class Health:
    def __init__(self) -> None:
        self.fault: Message | None = None
        """Why moves are being refused, in words that anybody may read."""
        self.stopping: Callable[[], None] = lambda: None
        """To be called before the players' connections are closed: no clock runs from then on."""
        self._watchers: set[Callable[[Fault], None]] = set()

    def report(self, fault: Message | None) -> None:
        if fault != self.fault:
            self.fault = fault
            for watcher in tuple(self._watchers):
                watcher(Fault(fault))

    @contextmanager
    def watching(self, watcher: Callable[[Fault], None]) -> Iterator[None]:
        """Tells `watcher` of any present fault, and then of each change."""
        if self.fault:
            watcher(Fault(self.fault))
        self._watchers.add(watcher)
        try:
            yield
        finally:
            self._watchers.discard(watcher)
