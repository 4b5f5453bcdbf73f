"""The use cases of one club, gathered for the web layer."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Self

from flagfall.club.accounts.admission import Admissions
from flagfall.club.accounts.bots import Bots
from flagfall.club.accounts.service import People
from flagfall.club.accounts.sign_in import SignIn
from flagfall.club.accounts.tokens import Tokens
from flagfall.club.archive.service import Archive
from flagfall.club.arenas import weekly
from flagfall.club.arenas.play_now import PupilSeats
from flagfall.club.arenas.results_sheet import ResultsSheets
from flagfall.club.arenas.service import Arenas
from flagfall.club.arenas.weekly import Weekly
from flagfall.club.awards import queries as award_queries
from flagfall.club.awards import service as awards
from flagfall.club.games.greetings import Greetings
from flagfall.club.games.holidays import Holidays
from flagfall.club.games.service import Games
from flagfall.club.games.single_games import SingleGames
from flagfall.club.groups.classes import Classes
from flagfall.club.groups.clubs import Clubs
from flagfall.club.groups.service import Groups
from flagfall.club.invitations import queries as invitation_queries
from flagfall.club.invitations.agenda import Agendas
from flagfall.club.invitations.service import Invitations
from flagfall.club.moderation.page_frame import PageFrames
from flagfall.club.moderation.service import Moderation
from flagfall.club.privacy.choices import PrivacyChoices
from flagfall.club.privacy.personal_data import PersonalData
from flagfall.club.privacy.service import Privacy
from flagfall.club.profiles.directory import Directory
from flagfall.club.profiles.service import Profiles
from flagfall.club.puzzles.service import Trainer
from flagfall.club.settings.service import Settings
from flagfall.club.tournaments.outings import Outings
from flagfall.club.watch.service import Watch
from flagfall.infra.bus.delivery import Bus
from flagfall.infra.db.store import Store
from flagfall.infra.jobs.service import Jobs
from flagfall.infra.rooms.health import Health
from flagfall.infra.rooms.timekeeper import Timekeeper
from flagfall.rules.refusal import Unavailable

log = logging.getLogger(__name__)

RETRY_SECONDS = 5


class Club:
    def __init__(self, store: Store, bus: Bus, time: Timekeeper, health: Health, jobs: Jobs) -> None:
        self.time, now, clock_ahead = time, time.of_day, time.ahead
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
        self.people = People(store, bus)
        self.settings = Settings(store)
        self.arenas = Arenas(store, bus, now, self.privacy)
        self.games = Games(store, bus, now, self.privacy)
        self.single_games = SingleGames(store, bus, now, clock_ahead, self.arenas)
        self.privacy_choices = PrivacyChoices(store, self.privacy, now)
        self.personal_data = PersonalData(self, store)
        self.admissions, self.groups = Admissions(store), Groups(store, now)
        self.classes, self.clubs, self.outings = Classes(self, store), Clubs(self, store), Outings(self, store)
        self.invitations, self.agendas = Invitations(self, store), Agendas(store, now, clock_ahead)
        self.holidays, self.greetings = Holidays(store, bus, now, clock_ahead), Greetings(store, bus, now)
        self.archive, self.profiles, self.directory = Archive(store), Profiles(store), Directory(store, bus)
        self.watch, self.frames = Watch(store), PageFrames(store, now)
        self.moderation, self.weekly = Moderation(self, store), Weekly(self, store)
        self.results_sheets = ResultsSheets(self.privacy, self.arenas)
        self.pupil_seats = PupilSeats(self.settings, self.groups, self.games, self.single_games, self.arenas)
        self.trainer = Trainer(self, store)
        data = self.personal_data
        data.on_export.add(lambda db, player: invitation_queries.personal_data(db, player.id))
        data.on_forget.add(lambda db, player: invitation_queries.forget(db, player.id))
        data.on_export.add(awards.export_of)
        data.on_forget.add(lambda db, player: award_queries.forget(db, player.id))
        for area in self.groups, weekly, self.trainer:
            data.on_export.add(area.export_of)
            data.on_forget.add(area.forget)
        data.on_leave.add(self.invitations.withdraw)
        data.on_leave.add(self.games.give_up_all)

    @asynccontextmanager
    async def at_work(self) -> AsyncIterator[Self]:
        """Runs each area's background work."""
        tasks = [asyncio.create_task(_run(area)) for area in (self.outings.void_stray_games, self.weekly.run)]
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


async def _run(area: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            return await area()
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            return log.exception("The background work of %s has stopped", type(area).__name__)
