"""The deadlines of all correspondence games. They live in the store, and only the next one is held here."""

import asyncio
import logging
from collections.abc import Callable

from flagfall.club.games import correspondence_queries
from flagfall.club.games.messages import LookAtGame
from flagfall.infra.bus.delivery import Bus
from flagfall.infra.db.store import Store
from flagfall.rules.refusal import Unavailable
from flagfall.rules.timing.units import MINUTE

log = logging.getLogger(__name__)

LONGEST_SLEEP = MINUTE
"""So that nobody has to report a new deadline. Whoever opens a game applies its deadline exactly in any case."""
MOST_AT_ONCE = 20


class Deadlines:
    def __init__(self, store: Store, bus: Bus, now: Callable[[], int]) -> None:
        self._store, self._bus, self._now = store, bus, now
        self.seq = 0
        """The highest that a closed room reached. The next carries on from it, as its listeners may be the same."""
        self._wake_at = 0
        self._outages: list[int] = []
        self._excusing = asyncio.Lock()
        self._sweep: asyncio.Task[None] | None = None

    def tick(self, now: int) -> None:
        """Starts a sweep for overdue games if a deadline is due or a minute has passed. Each heartbeat calls it."""
        if now >= self._wake_at and (self._sweep is None or self._sweep.done()):
            self._sweep = asyncio.create_task(self._end_overdue_games())

    def note_outage(self, since: int) -> None:
        if since not in self._outages[1:]:
            self._outages.append(since)
        self._wake_at = 0

    def note_seq(self, seq: int) -> None:
        self.seq = max(self.seq, seq)

    async def excuse_outages(self) -> None:
        """Extends the deadlines for each outage. An outage lasts until that is stored, since the store may be down."""
        async with self._excusing:
            while self._outages:
                now = self._now()
                if await self._store.read(correspondence_queries.due, now, 1):
                    await self._store.write(correspondence_queries.excuse, self._outages[0], now)
                del self._outages[0]

    async def of(self, game: str, now: int) -> int | None:
        await self.excuse_outages()
        deadline = await self._store.read(correspondence_queries.deadline_of, game)
        if deadline is None or now < deadline:
            return deadline
        # A holiday taken at the last moment may still be waiting for the writer, so ask behind it.
        return await self._store.write(correspondence_queries.deadline_of, game)

    def close(self) -> None:
        if self._sweep:
            self._sweep.cancel()

    async def _end_overdue_games(self) -> None:
        now = self._now()
        self._wake_at = now + LONGEST_SLEEP
        try:
            await self.excuse_outages()
            for game, deadline in await self._store.read(correspondence_queries.due, now, MOST_AT_ONCE):
                await self._end(game, deadline)
            if (deadline_next := await self._store.read(correspondence_queries.next_deadline)) is not None:
                self._wake_at = min(self._wake_at, deadline_next)
        except Unavailable:
            self._wake_at = 0
        except Exception:
            log.exception("Could not apply the deadlines of correspondence games")

    async def _end(self, game: str, deadline: int) -> None:
        try:
            await self._bus.send(LookAtGame(game))
        except Unavailable:
            # A move could not have been stored either.
            self.note_outage(deadline - 1)
            raise
