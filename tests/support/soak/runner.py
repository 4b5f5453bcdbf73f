"""Busy arenas on real servers, which are struck again and again at seeded moments."""

import asyncio
import io
import json
import signal
import time
from contextlib import suppress
from random import Random
from zipfile import ZipFile

from flagfall.cli.folder import opened_club
from flagfall.infra.db.transactions import reading
from flagfall.infra.rooms.heartbeat import last_stored_beat
from flagfall.infra.rooms.timekeeper import LONGEST_STALL, wall_ms
from flagfall.rules.timing.units import DAY, SECOND
from tests.support import time_of_day
from tests.support.api import new_arena
from tests.support.faults import recovered
from tests.support.server import until
from tests.support.soak.players import Hall, Player

FAULTS_AN_ARENA = 10
SMALL_ARENA = 24
SHORT_WAITS = {"rest_ms": 1, "first_move_ms": 60, "house_ms": 45, "rematch_ms": 0, "third_meeting_ms": 0}


class Soak:
    """`strikes` are drawn from at random. Each is a method that is given a server, and leaves it serving."""

    def __init__(self, servers, seed, players=40):
        self.servers, self._rng, self._hall = servers, Random(seed), Hall(servers, seed)
        self.told, self.arenas, self.entrants = self._hall.told, [], {}
        self.faults = []
        """For each, the time of day just after it struck, and how long it may be charged."""
        self.stalls = []
        """For each, the true time just after it began and just before it ended."""
        self.began_at, self.shifts = wall_ms(), [0]
        servers[0].organiser().post(
            "/organiser/settings", {"time_zone": "UTC", "tc": "5+0", "length": 30, **SHORT_WAITS}
        )
        self.players = [Player(self._hall, f"Player {number}") for number in range(players)]
        self._moves_counted = 0

    def run(self, faults, *strikes):
        asyncio.run(self._run(faults, strikes))

    async def kill(self, server):
        await self._take_down(server, signal.SIGKILL)
        if self._rng.random() < 0.1:
            # Once more, while it opens the database and takes up the games.
            server.launch()
            await asyncio.sleep(self._rng.random() * 0.3)
            server.kill()
        await self._bring_up(server)

    async def stop(self, server):
        assert await self._take_down(server, self._rng.choice([signal.SIGTERM, signal.SIGINT])) == 0
        await self._bring_up(server)

    async def freeze(self, server):
        """For too short a time to be noticed, for long enough to be replaced, or for anything between."""
        self._strike(server, signal.SIGSTOP)
        length = self._rng.uniform(0.5, 10)
        if length * SECOND <= LONGEST_STALL:
            # A node gives back only its own stalls, so a game in another node's room may run on until it is over.
            self.faults[-1] = self.faults[-1][0], round(length * SECOND)
        try:
            await asyncio.sleep(length)
        finally:
            server.process.send_signal(signal.SIGCONT)
        await asyncio.to_thread(recovered, server)
        self._moves_counted = len(self.told.moves)

    async def stall(self, server):
        server.process.send_signal(signal.SIGSTOP)
        began = wall_ms()
        try:
            await asyncio.sleep(self._rng.uniform(0.55, 2))
            self.stalls.append((began, wall_ms()))
        finally:
            server.process.send_signal(signal.SIGCONT)

    async def jump(self, server):
        """Sets the server's time of day, by whole days so that the audit can tell the true time of each record."""
        shift = self._rng.choice([days * DAY for days in (-30, -1, 0, 1, 30) if days * DAY != self.shifts[-1]])
        self.shifts.append(shift)
        time_of_day.shift(server.log.parent, shift)

        def wait_until_stored():
            with opened_club(server.data, server.database) as engine:

                def is_stored():
                    with reading(engine) as connection:
                        return abs(last_stored_beat(connection)[1] + shift) < SECOND

                until(is_stored)

        # A jump that a kill keeps from being stored cannot be told from a day with the server off.
        await asyncio.to_thread(wait_until_stored)

    def note_first_winner(self):
        """Notes the awards of whoever won the first arena."""
        name = self.standings(self.arenas[0])[0]["username"]
        self._look_round(next(player for player in self.players if player.name == name))

    def true_time(self, date):
        return date - round((date - self.began_at) / DAY) * DAY

    def standings(self, arena, server=None):
        address = f"{(server or self.servers[0]).url}/api/tournament/{arena}/results?sheet=true"
        reply = self._organiser.session.get(address)
        reply.raise_for_status()
        return [json.loads(line) for line in reply.iter_lines()]

    async def _run(self, faults, strikes):
        async with asyncio.TaskGroup() as group:
            attending = [group.create_task(player.attend()) for player in self.players]
            for number in range(faults):
                if number % FAULTS_AN_ARENA == 0:
                    await asyncio.to_thread(self._next_arena)
                await self._wait_for_a_moment(self.players[number % len(self.players)])
                await self._rng.choice(strikes)(self, self._rng.choice(self.servers))
            await asyncio.to_thread(self._finish)
            for task in attending:
                task.cancel()

    async def _wait_for_a_moment(self, witness):
        # An arena's time moves on only in those lives of a server that last until a heartbeat.
        life, delay = self._rng.uniform(0.1, 1.3), self._rng.random() * 0.01
        # Two in three fall while a result is on its way to the ratings, the badges and the arena, or just after.
        aim = self._rng.choice([None, self._hall.ending_sent, self._hall.result_told])
        await asyncio.gather(asyncio.sleep(life), asyncio.to_thread(self._look_round, witness))
        async with asyncio.timeout(60):
            while len(self.told.moves) == self._moves_counted:  # noqa: ASYNC110 - it is seldom needed
                await asyncio.sleep(0.01)
        if aim:
            aim.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(0.7):
                    await aim.wait()
        if aim is self._hall.ending_sent:
            await asyncio.sleep(delay)

    def _strike(self, server, signal_number):
        server.process.send_signal(signal_number)
        self.faults.append((wall_ms(), 0))

    async def _take_down(self, server, signal_number):
        self._strike(server, signal_number)
        if len(self.servers) == 1:
            self._hall.is_open.clear()
        return await asyncio.to_thread(server.process.wait, 20)

    async def _bring_up(self, server):
        await asyncio.to_thread(server.start)
        self._moves_counted = len(self.told.moves)
        self._hall.is_open.set()

    def _next_arena(self):
        """The last one is left to finish its games, and to give its cups, among the faults."""
        if self.arenas:
            self._organiser.tournaments.terminate_arena(self.arenas[-1])
        self._organiser, arena = new_arena(self.servers[0], clockTime=5, clockIncrement=0)
        self.arenas.append(arena)
        # A large arena stores its results in batches, and a small one at once.
        self.entrants[arena] = self.players[: None if len(self.arenas) % 2 else SMALL_ARENA]
        for player in self.entrants[arena]:
            assert player.visitor.post(f"/arena/{arena}/join", allow_redirects=False).ok

    def _look_round(self, witness):
        """Notes the standings, and the awards of one player."""
        for arena in self.arenas[-2:]:
            self.told.sheets |= {(arena, row["username"], row["sheet"]["scores"]) for row in self.standings(arena)}
        download = witness.visitor.get("/account/data")
        download.raise_for_status()
        facts = json.loads(ZipFile(io.BytesIO(download.content)).read("account.json"))
        self.told.badges |= {(witness.name, badge["badge"], badge["game"]) for badge in facts["badges"]}
        self.told.cups |= {(cup["arena"], cup["place"], witness.name) for cup in facts["cups"]}

    def _finish(self):
        tournaments = self._organiser.tournaments
        tournaments.terminate_arena(self.arenas[-1])
        until(lambda: all(tournaments.get_tournament(arena).get("isFinished") for arena in self.arenas), 60)
        # The last results are still on their way to the players.
        time.sleep(0.2)
