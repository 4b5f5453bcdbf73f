"""The heartbeat. An outage is counted from the last one stored, and clocks are held while moves cannot be stored."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Connection

from flagfall.i18n import Message, msg
from flagfall.infra.db import settings
from flagfall.infra.db.file_watch import FileWatch
from flagfall.infra.db.store import Store
from flagfall.infra.hooks import Hook
from flagfall.infra.rooms.health import Health
from flagfall.infra.rooms.ownership import RoomOwnership
from flagfall.infra.rooms.room import Outage, Room, Stall
from flagfall.infra.rooms.timekeeper import LONGEST_STALL, Timekeeper
from flagfall.rules.refusal import Unavailable
from flagfall.rules.timing.units import MINUTE, SECOND

log = logging.getLogger(__name__)

BEAT = SECOND
IDLE_BEAT = MINUTE
"""While no room is open, the heartbeat is stored only so often."""
HOLD_AGAIN_AFTER = 10 * SECOND
"""An outage holds a game's clock for the time to come back, so a long one is reported again well within that."""
PROBE = "write_probe"
"""A setting that is written only to see whether that works."""
STALLED = msg("The server's database has stopped answering.")
CUT_OFF = msg("This server has lost touch with the club's database or its other servers.")


class Heartbeat:
    """A fault begins with the first transaction that fails, counts from the last beat, and ends when a write works."""

    def __init__(
        self,
        store: Store,
        time: Timekeeper,
        ownership: RoomOwnership | None,
        rooms: Callable[[], list[Room]],
        file: FileWatch | None,
    ) -> None:
        self.health = Health()
        self.health.stopping = self._stop_clocks
        self.on_beat: Hook[[int], None] = Hook()
        """Given the clock time, once a second."""
        self.on_outage: Hook[[int], None] = Hook()
        """Given the start of an outage, perhaps more than once. It is for deadlines that no open room holds."""
        self._store, self._time, self._ownership, self._rooms, self._file = store, time, ownership, rooms, file
        self._excusing: list[asyncio.Future[None]] = []
        self.last_beat = time.now()
        """All that happened before it is stored, so an outage is dated from here."""
        self._stored_beat, self._stored_ahead = 0, time.ahead()
        self._beats_missed = self._commits = 0
        self._held_since: int | None = None
        self._hold_again_at = 0
        self._stopped_at: int | None = None
        time.on_outage = self._report_outage
        time.on_stall = self._report_stall
        store.watch(self._note_fault)

    async def keep_beating(self) -> None:
        storing: asyncio.Task[None] | None = None
        looking = asyncio.create_task(self._time.keep_checking())
        try:
            while True:
                await self._time.sleep(BEAT)
                self._check_health(self._time.now())
                if storing is None or storing.done():
                    storing = asyncio.create_task(self.beat(), name="beat")
        finally:
            looking.cancel()
            if storing:
                storing.cancel()

    async def beat(self) -> None:
        # An outage is counted from the old heartbeat, which must stand until every room has stored the outage.
        await self._rooms_excused()
        if self.health.fault or (self._file and self._file.is_lost()):
            await self._probe()
            return
        ahead = self._time.ahead()
        now = self._stopped_at or self._time.now()
        with suppress(Unavailable):
            if self._rooms() or ahead != self._stored_ahead or now - self._stored_beat >= IDLE_BEAT:
                await self._store.write(_store_beat, now, ahead)
                self._stored_beat, self._stored_ahead = now, ahead
            self.last_beat, self._beats_missed = now, 0

    def forget_rooms(self) -> None:
        """Stops waiting for rooms that are being dropped. In a cluster, their leases say when the outage began."""
        for answer in self._excusing:
            answer.cancel()
        self._held_since = None

    def _check_health(self, now: int) -> None:
        self.on_beat(now)
        # A beat that only waits behind a long queue of results is no sign of a fault.
        if self._commits != self._store.commits:
            self._commits, self._beats_missed = self._store.commits, 0
        if self._is_cut_off():
            self._note_fault(CUT_OFF)
        elif self._beats_missed * BEAT >= LONGEST_STALL:
            self._note_fault(self.health.fault or STALLED)
        self._beats_missed += 1
        if self._held_since is not None and now >= self._hold_again_at:
            self._hold_again_at = now + HOLD_AGAIN_AFTER
            self._report_outage(self._held_since)

    def _is_cut_off(self) -> bool:
        return self._ownership is not None and not self._ownership.is_serving

    def _note_fault(self, cause: Message) -> None:
        now = self._time.now()
        self.on_outage(self.last_beat)
        if self._is_cut_off():
            cause, self.last_beat, self._beats_missed = CUT_OFF, now, 0
        elif self._held_since is None:
            self._held_since, self._hold_again_at = self.last_beat, now + HOLD_AGAIN_AFTER
            # A flag's alarm may be waiting behind the very move that is about to be refused.
            self._await([room.interrupt(Outage(self.last_beat)) for room in self._rooms()])
        if not self.health.fault and self._stopped_at is None:
            log.warning("Moves are refused and the clocks are held: %s", cause)
        self.health.report(cause)

    async def _probe(self) -> None:
        if self._file:
            await asyncio.to_thread(self._file.log_fault)
        try:
            await self._store.write(settings.put, PROBE, self._time.now())
        except Unavailable:
            if self._held_since is not None:
                # Only players' clocks are held for a while after an outage. Other rooms' time would run on.
                self._excuse([room for room in self._rooms() if not room.has_clocks], self._held_since)
            return
        since, self._held_since, self._beats_missed = self._held_since, None, 0
        if since is not None:
            self._report_outage(since)
            await self._rooms_excused()
        # A disk with room for the probe may have none for the games.
        if self._held_since is None and not self._is_cut_off():
            log.warning("The database takes writes again, and play goes on")
            self.health.report(None)

    async def _rooms_excused(self) -> None:
        while excusing := list(self._excusing):
            await asyncio.wait(excusing)
            self._excusing = [answer for answer in self._excusing if not answer.done()]

    def _stop_clocks(self) -> None:
        if self._stopped_at is None:
            self._stopped_at = self._time.now()
            self._excuse(self._rooms_with_clocks(), self._stopped_at)

    def _report_outage(self, since: int) -> None:
        self.on_outage(since)
        self._excuse(self._rooms(), since)

    def _report_stall(self, since: int, until: int) -> None:
        self._await([room.ask(Stall(since, until)) for room in self._rooms_with_clocks()])

    def _excuse(self, rooms: list[Room], since: int) -> None:
        self._await([room.ask(Outage(since)) for room in rooms])

    def _await(self, answers: list[asyncio.Future[None]]) -> None:
        for answer in answers:
            # A room that could not even be opened has no clock running.
            answer.add_done_callback(lambda done: done.cancelled() or done.exception())
        self._excusing += answers

    def _rooms_with_clocks(self) -> list[Room]:
        return [room for room in self._rooms() if room.has_clocks]


def last_stored_beat(connection: Connection) -> tuple[int, int]:
    """Returns the last heartbeat's clock time, and how far that was ahead of the time of day."""
    return settings.get(connection, settings.HEARTBEAT) or 0, settings.get(connection, settings.CLOCK_AHEAD) or 0


def _store_beat(connection: Connection, now: int, ahead: int) -> None:
    settings.put(connection, settings.HEARTBEAT, now)
    settings.put(connection, settings.CLOCK_AHEAD, ahead)
