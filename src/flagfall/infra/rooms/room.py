"""A room: the only writer of one game or tournament. It takes messages one at a time, in the order received."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Coroutine, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from flagfall.infra.bus.delivery import Bus
from flagfall.infra.db.store import Store
from flagfall.infra.rooms.commands import RoomName
from flagfall.infra.rooms.ownership import RoomOwnership
from flagfall.infra.rooms.timekeeper import Timekeeper, Timer
from flagfall.rules.refusal import NotFound, Refused, Unavailable
from flagfall.rules.timing.units import HOUR, SECOND

log = logging.getLogger(__name__)

RETRY_AFTER = SECOND
LONGEST_OUTAGE = 6 * HOUR
"""After a longer one the players have gone home, so a running arena is over and live games are void."""


class RoomContext(NamedTuple):
    """What the host gives to a room of any kind."""

    name: RoomName
    store: Store
    bus: Bus
    time: Timekeeper
    ownership: RoomOwnership | None
    on_close: Callable[[], object]


@dataclass(frozen=True, slots=True)
class Outage:
    """The server was off, or could store nothing, from `since` until now."""

    since: int
    """Zero if no heartbeat was ever stored."""

    def is_long(self, now: int) -> bool:
        return 0 < self.since < now - LONGEST_OUTAGE


@dataclass(frozen=True, slots=True)
class Stall:
    """The server stood still, for too short a time to be an outage."""

    since: int
    until: int


@dataclass(frozen=True, slots=True)
class Alarm:
    """The room's timer rang."""


class Room(ABC):
    """Extend this for a new kind of room, and register it with `Host.register`."""

    has_clocks: ClassVar[bool] = False
    """Whether players' clocks run in it. Such a room also gets each `Stall`, and an `Outage` when the server stops."""

    def __init__(self, context: RoomContext) -> None:
        self._name, self.store, self.bus, self.time, self._ownership, self._on_close = context
        self.id = self._name.id
        self.seq = 0
        self.opened = False
        self.resources = ExitStack()
        self._queue: deque[tuple[object, int, asyncio.Future[Any] | None]] = deque()
        self._deferred: list[object] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False
        self._alarm: Timer | None = None
        self._alarm_at = 0
        self._loop = asyncio.get_running_loop()
        self._arrival: asyncio.Future[None] | None = None
        self.spawn(self._process_messages())

    @abstractmethod
    async def load(self, now: int) -> None:
        """Reads the room's state from the store, or raises `NotFound`."""

    @abstractmethod
    async def handle(self, message: object, now: int) -> Any:
        """`now` is the clock time at which the message was received, however long it then waited."""

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether the room should close once no message is waiting."""

    def excuse_players(self, players: Mapping[str, int], now: int) -> None:
        """Makes up for time lost by players who have been cut off since the given instants. Most rooms need not."""
        return

    def ask(self, message: object) -> asyncio.Future[Any]:
        """Queues a message and returns its answer. It is handled even if the caller stops waiting for the answer."""
        answer = self._loop.create_future()
        self._post(message, self.time.now(), answer)
        return answer

    def interrupt(self, message: object) -> asyncio.Future[Any]:
        """Like `ask`, but ahead of all that is waiting."""
        answer = self.ask(message)
        self._queue.rotate()
        return answer

    def tell(self, message: object) -> None:
        """Queues a message that nobody waits for. It is tried again, in order, for as long as the store fails."""
        if self._deferred:
            self._deferred.append(message)
        else:
            self._post(message, self.time.now(), None)

    def set_alarm(self, at: int | None, now: int) -> None:
        """Sets the room's one timer, which sends `Alarm`. It may ring early: that is cheaper than moving it later."""
        if at is not None and self._alarm and self._alarm_at <= at:
            return
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        if at is not None:
            self._alarm, self._alarm_at = self.time.call_later(max(at - now, 1), self._ring), at

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs `work` until it ends or the room closes."""
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)

    def close(self) -> None:
        self._closed = True
        self.set_alarm(None, 0)
        self.resources.close()
        for task in self._tasks - {asyncio.current_task()}:
            task.cancel()
        self._on_close()

    def _post(self, message: object, now: int, answer: asyncio.Future[Any] | None) -> None:
        if self._closed:
            return
        self._queue.append((message, now, answer))
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def _process_messages(self) -> None:
        while not self._closed:
            if not self._queue:
                self._arrival = self._loop.create_future()
                await self._arrival
            while self._queue:
                message, now, answer = self._queue.popleft()
                try:
                    if not self.opened:
                        await self._claim_and_load(now)
                    reply = await self.handle(message, now)
                except Exception as error:
                    self._fail(message, answer, error)
                else:
                    if answer is not None and not answer.done():
                        answer.set_result(reply)
            if not self.opened or self.is_over:
                if self.opened and self._ownership:
                    self._ownership.release(self._name)
                self.close()

    async def _claim_and_load(self, now: int) -> None:
        ownership, name, outage = self._ownership, self._name, None
        if ownership:
            self.seq, outage = await ownership.claim(name)
        try:
            await self.load(now)
        except NotFound:
            if ownership:
                ownership.release(name)
            raise
        self.opened = True
        if ownership and outage is not None:
            # It holds from now on even if the store fails. Left on the lease, it would be applied again much later.
            with suppress(Unavailable):
                await self.handle(Outage(outage), now)
            ownership.excused(name)

    def _fail(self, message: object, answer: asyncio.Future[Any] | None, error: Exception) -> None:
        if answer is not None:
            if not answer.done():
                answer.set_exception(error)
        elif isinstance(error, Unavailable):
            self._deferred = [message, *(news for news, _, asker in self._queue if asker is None)]
            self._queue = deque(entry for entry in self._queue if entry[2] is not None)
            self.time.call_later(RETRY_AFTER, self._retry)
        elif not isinstance(error, Refused):
            log.error("Room %s failed on %r", self.id, message, exc_info=error)

    def _ring(self) -> None:
        self._alarm = None
        self.tell(Alarm())

    def _retry(self) -> None:
        deferred, self._deferred = self._deferred, []
        for message in deferred:
            self.tell(message)

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A task of room %s failed", self.id, exc_info=error)
