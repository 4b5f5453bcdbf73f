"""The rooms of one server: opening them by id, bringing them back after a restart, and the heartbeat."""

import asyncio
from collections.abc import AsyncIterator, Set
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import Any

from sqlalchemy import Engine

from flagfall.bus.arenas import ArenaCommand
from flagfall.bus.delivery import Bus
from flagfall.bus.games import GameCommand
from flagfall.club.services import Club
from flagfall.game.terms import Terms
from flagfall.live.arena_room import ArenaRoom
from flagfall.live.deadlines import Deadlines
from flagfall.live.game_room import GameRoom
from flagfall.live.presence import Presence
from flagfall.live.room import Alarm, Outage, Room, Services
from flagfall.live.scout import scouting
from flagfall.live.tenure import Premises, RoomName, Tenure
from flagfall.live.thinkers import Thinkers
from flagfall.live.timekeeper import BEAT, LONGEST_GAP, Timekeeper
from flagfall.live.workers import Workers
from flagfall.refusal import Unavailable
from flagfall.store import arenas, games, settings
from flagfall.store.access import Store
from flagfall.timing.units import SECOND

ARBITERS = 2
"""So that the rare long search does not hold up the next flag."""


class Host:
    """A room stays in memory while its arena or live game is unfinished. Any other opens just to answer."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._games: dict[str, GameRoom] = {}
        self._arenas: dict[str, ArenaRoom] = {}
        self._recovery: list[asyncio.Future[None]] = []
        self._last_beat, self._beats_missed = services.time.now(), 0
        services.bus.serve(GameCommand.service, lambda command: self._game(command.game).ask(command))
        services.bus.serve(ArenaCommand.service, lambda command: self._arena(command.arena).ask(command))
        services.time.on_outage = self._report_outage

    async def recover(self) -> None:
        store = self._services.store
        since = await store.read(settings.get, settings.HEARTBEAT) or 0
        self._services.deadlines.note_outage(since)
        with suppress(Unavailable):
            await self._services.deadlines.excuse_outages()
        # Among several nodes, it is the leases that say which rooms need a new owner, and since when.
        if self._services.tenure is None:
            live_games, live_arenas = await store.read(games.unfinished), await store.read(arenas.unfinished)
            rooms = [*map(self._game, live_games), *map(self._arena, live_arenas)]
            await asyncio.gather(*(room.ask(Outage(since)) for room in rooms))

    def ask(self, name: RoomName, message: object) -> asyncio.Future[Any]:
        return (self._game(name.id) if name.service == GameRoom.service else self._arena(name.id)).ask(message)

    def wake(self, name: RoomName) -> None:
        """Opens the room unless it is open. That may fail, so ask again until it should be closed."""
        if name.id not in (self._games if name.service == GameRoom.service else self._arenas):
            self.ask(name, Alarm()).add_done_callback(lambda answer: answer.exception())

    def excuse(self, players: Set[str], since: int) -> None:
        """These players have been cut off from their games through no fault of theirs."""
        for room in self._games.values():
            if room.opened and not players.isdisjoint(room.game.terms.players):
                room.tell(Outage(since))

    def drop_rooms(self) -> None:
        """What they were asked is never answered."""
        for answer in self._recovery:
            answer.cancel()
        for room in self._rooms():
            room.close()

    async def keep_beating(self) -> None:
        """A heartbeat that cannot be stored is a gap too: moves are being refused, so no clock may run."""
        storing: asyncio.Task[None] | None = None
        while True:
            await asyncio.sleep(BEAT / SECOND)
            self._services.deadlines.tick(self._services.time.now())
            if self._beats_missed * BEAT >= LONGEST_GAP:
                self._report_outage(self._last_beat)
            self._beats_missed += 1
            if storing is None or storing.done():
                storing = asyncio.create_task(self.beat())

    async def beat(self) -> None:
        if self._recovery:
            # The old heartbeat dates the outage, and must stand until every room has stored its share.
            recovery = list(self._recovery)
            await asyncio.wait(recovery)
            del self._recovery[: len(recovery)]
        now = self._services.time.now()
        with suppress(Unavailable):
            if self._games or self._arenas:
                await self._services.store.write(settings.put, settings.HEARTBEAT, now)
            self._last_beat, self._beats_missed = now, 0

    def close(self) -> None:
        self._services.deadlines.close()
        self.drop_rooms()

    def _rooms(self) -> list[Room]:
        return [*self._games.values(), *self._arenas.values()]

    def _report_outage(self, since: int) -> None:
        self._services.deadlines.note_outage(since)
        self._recovery += [room.ask(Outage(since)) for room in self._rooms()]

    def _game(self, id: str) -> GameRoom:
        if id not in self._games:
            self._games[id] = GameRoom(self._services, id, lambda: self._games.pop(id, None))
        return self._games[id]

    def _arena(self, id: str) -> ArenaRoom:
        if id not in self._arenas:
            self._arenas[id] = ArenaRoom(self._services, id, lambda: self._arenas.pop(id, None), self._begin)
        return self._arenas[id]

    def _begin(self, terms: Terms) -> None:
        if self._services.tenure:
            self._services.tenure.begin(terms.id)
        else:
            self._game(terms.id).begin(terms)


@asynccontextmanager
async def running_club(
    engine: Engine, time: Timekeeper | None = None, thinkers: Thinkers | None = None, tenure: Tenure | None = None
) -> AsyncIterator[Club]:
    """Runs the club that is stored in `engine`, carrying on whatever was under way."""
    thinkers = thinkers or Thinkers.for_this_computer()
    store, bus, time = Store(engine), Bus(), time or Timekeeper()
    deadlines = Deadlines(store, bus, time.now)
    services = Services(store, bus, time, thinkers, Workers(ARBITERS), Workers(1), deadlines, tenure)
    presence = Presence(bus, time.now)
    host = Host(services)
    heartbeat = None
    try:
        async with tenure.serving(Premises(store, bus, time, host, presence)) if tenure else nullcontext():
            await host.recover()
            heartbeat = asyncio.create_task(host.keep_beating())
            async with Club(store, bus, time.now).at_work() as club, scouting(store, bus):
                yield club
            await host.beat()
    finally:
        if heartbeat:
            heartbeat.cancel()
        host.close()
        await asyncio.gather(services.thinkers.close(), services.arbiters.close(), services.examiners.close())
        await services.store.close()
