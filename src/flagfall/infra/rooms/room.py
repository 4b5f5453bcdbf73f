"""A room: the only writer of one game or arena. It takes messages one at a time, in the order received."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any, ClassVar

from flagfall.club.games.deadlines import Deadlines
from flagfall.club.house.move_search import MoveSearch
from flagfall.infra.bus.delivery import Bus
from flagfall.infra.db.store import Store
from flagfall.infra.jobs.service import Jobs
from flagfall.infra.rooms.ownership import RoomName, RoomOwnership
from flagfall.infra.rooms.timekeeper import Timekeeper, Timer
from flagfall.rules.refusal import NotFound, Refused, Unavailable
from flagfall.rules.timing.units import HOUR, SECOND

log = logging.getLogger(__name__)

RETRY_AFTER = SECOND
LONGEST_OUTAGE = 6 * HOUR
"""After a longer one the players have gone home, so a running arena is over and live games are void."""


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    bus: Bus
    time: Timekeeper
    move_search: MoveSearch
    jobs: Jobs
    deadlines: Deadlines
    ownership: RoomOwnership | None = None


@dataclass(frozen=True, slots=True)
class Outage:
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
    pass


class Room(ABC):
    service: ClassVar[str]

    def __init__(self, services: Services, id: str, on_close: Callable[[], object]) -> None:
        self.services = services
        self.id = id
        self.seq = 0
        self.opened = False
        self.resources = ExitStack()
        self._on_close = on_close
        self._mail: deque[tuple[object, int, asyncio.Future[Any] | None]] = deque()
        self._deferred: list[object] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False
        self._alarm: Timer | None = None
        self._alarm_at = 0
        self._loop = asyncio.get_running_loop()
        self._arrival: asyncio.Future[None] | None = None
        self.spawn(self._work_through_mail())

    @abstractmethod
    async def load(self, now: int) -> None:
        """Reads the room's state from the store, or raises `NotFound`."""

    @abstractmethod
    async def handle(self, message: object, now: int) -> Any:
        """`now` is the clock time at which the message was received, however long it then waited."""

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    def ask(self, message: object) -> asyncio.Future[Any]:
        """The message is carried through even if the caller stops waiting for the answer."""
        answer = self._loop.create_future()
        self._post(message, self.services.time.now(), answer)
        return answer

    def interrupt(self, message: object) -> asyncio.Future[Any]:
        """Like `ask`, but ahead of all that is waiting."""
        answer = self.ask(message)
        self._mail.rotate()
        return answer

    def tell(self, message: object) -> None:
        """For news that nobody waits on. It is tried again, in order, for as long as the store fails."""
        if self._deferred:
            self._deferred.append(message)
        else:
            self._post(message, self.services.time.now(), None)

    def set_alarm(self, at: int | None, now: int) -> None:
        """The room's one timer. It may ring early: moving it later with each move would cost more than that does."""
        if at is not None and self._alarm and self._alarm_at <= at:
            return
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        if at is not None:
            self._alarm, self._alarm_at = self.services.time.call_later(max(at - now, 1), self._ring), at

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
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
        self._mail.append((message, now, answer))
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def _work_through_mail(self) -> None:
        while not self._closed:
            if not self._mail:
                self._arrival = self._loop.create_future()
                await self._arrival
            while self._mail:
                message, now, answer = self._mail.popleft()
                try:
                    if not self.opened:
                        await self._take_up(now)
                    reply = await self.handle(message, now)
                except Exception as error:
                    self._fail(message, answer, error)
                else:
                    if answer is not None and not answer.done():
                        answer.set_result(reply)
            if not self.opened or self.is_over:
                if self.opened and self.services.ownership:
                    self.services.ownership.release(RoomName(self.service, self.id))
                self.close()

    async def _take_up(self, now: int) -> None:
        ownership, name, outage = self.services.ownership, RoomName(self.service, self.id), None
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
            self._deferred = [message, *(news for news, _, asker in self._mail if asker is None)]
            self._mail = deque(letter for letter in self._mail if letter[2] is not None)
            self.services.time.call_later(RETRY_AFTER, self._retry)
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
