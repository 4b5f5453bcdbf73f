"""The use cases of one club, gathered for the web layer."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, Protocol, Self

from sqlalchemy import Connection

from flagfall.club.accounts.bots import Bots
from flagfall.club.accounts.service import People, Player
from flagfall.club.accounts.sign_in import SignIn
from flagfall.club.accounts.tokens import Tokens
from flagfall.club.arenas.service import Arenas
from flagfall.club.games.service import Games
from flagfall.club.games.single_games import SingleGames
from flagfall.club.groups.service import Groups
from flagfall.club.invitations.agenda import Friends
from flagfall.club.moderation.running import Running
from flagfall.club.privacy.choices import PrivacyChoices
from flagfall.club.privacy.personal_data import PersonalData
from flagfall.club.privacy.service import Privacy
from flagfall.club.puzzles.service import Trainer
from flagfall.club.settings.service import Settings
from flagfall.club.watch.service import LookingBack
from flagfall.infra.bus.delivery import Bus
from flagfall.infra.db.store import Store
from flagfall.infra.jobs.service import Jobs
from flagfall.infra.rooms.health import Health
from flagfall.rules.refusal import Unavailable

log = logging.getLogger(__name__)

RETRY_SECONDS = 5


class Area(Protocol):
    """A part of the club with background work and personal data of its own."""

    async def run(self) -> None:
        """It is begun again if the database fails it."""

    def export_of(self, connection: Connection, player: Player) -> dict[str, Any]: ...

    def forget(self, connection: Connection, player: Player) -> None: ...


class Club:
    def __init__(
        self, store: Store, bus: Bus, now: Callable[[], int], clock_ahead: Callable[[], int], health: Health, jobs: Jobs
    ) -> None:
        self.bus = bus
        self.now = now
        """The time of day."""
        self.clock_ahead = clock_ahead
        """How far the time that clocks and deadlines run on is ahead of the time of day."""
        self.health = health
        self.jobs = jobs
        self.privacy = Privacy(store, bus)
        self.sign_in = SignIn(store, bus, jobs, now)
        self.tokens = Tokens(self, store)
        self.bots = Bots(store)
        self.people = People(store, bus, now)
        self.settings = Settings(store)
        self.arenas = Arenas(store, bus, now, self.privacy)
        self.games = Games(store, bus, now, self.privacy)
        self.single_games = SingleGames(store, bus, now, clock_ahead, self.arenas)
        self.safety = PrivacyChoices(store, self.privacy, now)
        self.personal_data = PersonalData(self, store)
        self.friends = Friends(self, store)
        self.looking_back = LookingBack(self, store)
        self.groups = Groups(self, store)
        self.running = Running(self, store)
        self.trainer = Trainer(self, store)
        self.areas: tuple[Area, ...] = (self.friends, self.looking_back, self.groups, self.running, self.trainer)

    @asynccontextmanager
    async def at_work(self) -> AsyncIterator[Self]:
        """Runs each area's background work."""
        tasks = [asyncio.create_task(_run(area)) for area in self.areas]
        tasks.append(asyncio.create_task(self.sign_in.run()))
        try:
            # Each gets as far as its first wait, and so is listening before anything can happen.
            await asyncio.sleep(0)
            yield self
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            with suppress(Unavailable):
                await self.sign_in.save_uses()


async def _run(area: Area) -> None:
    while True:
        try:
            return await area.run()
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            return log.exception("The background work of %s has stopped", type(area).__name__)
