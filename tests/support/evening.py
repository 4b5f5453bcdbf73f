"""The real rooms and store in this process, on injected time."""

import asyncio
from contextlib import AsyncExitStack

from flagfall.bus.players import Connect
from flagfall.cli.folder import changing
from flagfall.club.enrolment import FOUNDER, enrol
from flagfall.live.host import running_club
from flagfall.live.timekeeper import Timekeeper
from flagfall.timing.control import TimeControl
from flagfall.timing.units import HOUR


async def eventually(question):
    async with asyncio.timeout(30):
        while not (answer := await question()):  # noqa: ASYNC110 - there is no one event to wait on
            await asyncio.sleep(0.02)
    return answer


class Evening:
    def __init__(self, engine):
        self.engine, self.wall, self.steady = engine, 1_800_000_000_000, 0
        self._stack = AsyncExitStack()

    async def open(self):
        time = Timekeeper(lambda: self.wall, lambda: self.steady)
        self.club = await self._stack.enter_async_context(running_club(self.engine, time))
        self.organiser = (await self.club.people.by_ids([FOUNDER]))[FOUNDER]

    async def close(self):
        await self._stack.aclose()

    def pass_time(self, ms):
        """In steps, as the heartbeat would see it."""
        while ms:
            step = min(ms, 1000)
            self.wall, self.steady, ms = self.wall + step, self.steady + step, ms - step
            self.club.now()

    async def people(self, *names):
        with changing(self.engine) as connection:
            people = [enrol(connection, name, "casual", self.wall) for name in names]
        for person in people:
            await self.club.bus.send(Connect(person.id))
        return people

    async def arena(self, *people, house=False, starts_in=0, **options):
        view = await self.club.arenas.create(
            self.organiser, "", TimeControl.of(3, 2), HOUR, self.wall + starts_in, rated=True, house=house, **options
        )
        for person in people:
            await self.club.arenas.join(person, view.plan.id)
        return view.plan.id

    async def next_game(self, *people):
        """Returns the game, White and Black."""
        self.pass_time(3000)
        view = await eventually(lambda: self.club.games.current(people[0]))
        return view.terms.id, *sorted(people, key=lambda person: person.id != view.terms.white)

    async def play(self, game, white, black, moves):
        for uci in moves.split():
            await self.club.games.move(white if (await self.club.games.look(game)).turn else black, game, uci)

    async def when(self, look, holds):
        async def question():
            view = await look()
            return holds(view) and view

        return await eventually(question)

    async def game_when(self, game, holds):
        return await self.when(lambda: self.club.games.look(game), holds)

    async def arena_when(self, arena, holds):
        return await self.when(lambda: self.club.arenas.look(arena), holds)
