"""The rooms of one server: opening them by id, and bringing them back after a restart."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from flagfall.club.arenas import queries as arena_queries
from flagfall.club.arenas.messages import ArenaCommand
from flagfall.club.arenas.room import ArenaRoom
from flagfall.club.games import queries as game_queries
from flagfall.club.games.messages import GameCommand
from flagfall.club.games.room import GameRoom
from flagfall.infra import metrics
from flagfall.infra.db.file_watch import FileWatch
from flagfall.infra.rooms.heartbeat import Heartbeat, last_stored_beat
from flagfall.infra.rooms.ownership import RoomName
from flagfall.infra.rooms.room import Alarm, Outage, Services
from flagfall.rules.game.terms import Terms
from flagfall.rules.refusal import Unavailable


class Host:
    """A room stays in memory while its arena or live game is unfinished. Any other opens just to answer."""

    def __init__(self, services: Services, file: FileWatch | None) -> None:
        self._services = services
        self._games: dict[str, GameRoom] = {}
        self._arenas: dict[str, ArenaRoom] = {}
        self.heartbeat = Heartbeat(services, self._games, self._arenas, file)
        services.bus.serve(GameCommand.service, lambda command: self._game(command.game).ask(command))
        services.bus.serve(ArenaCommand.service, lambda command: self._arena(command.arena).ask(command))
        metrics.GAMES.set_function(lambda: len(self._games))
        metrics.ARENAS.set_function(lambda: len(self._arenas))

    async def recover(self) -> None:
        store = self._services.store
        since, _ = await store.read(last_stored_beat)
        self._services.deadlines.note_outage(since)
        with suppress(Unavailable):
            await self._services.deadlines.excuse_outages()
        # Among several nodes, it is the leases that say which rooms need a new owner, and since when.
        if self._services.ownership is None:
            live_games, live_arenas = (
                await store.read(game_queries.unfinished),
                await store.read(arena_queries.unfinished),
            )
            # A slow start must be noticed before the rooms open, or they would take it for the whole outage.
            self._services.time.now()
            rooms = [*map(self._game, live_games), *map(self._arena, live_arenas)]
            await asyncio.gather(*(room.ask(Outage(since)) for room in rooms))

    def ask(self, name: RoomName, message: object) -> asyncio.Future[Any]:
        return (self._game(name.id) if name.service == GameRoom.service else self._arena(name.id)).ask(message)

    def wake(self, name: RoomName) -> None:
        """Opens the room unless it is open. That may fail, so ask again until it should be closed."""
        if name.id not in (self._games if name.service == GameRoom.service else self._arenas):
            self.ask(name, Alarm()).add_done_callback(lambda answer: answer.exception())

    def excuse(self, players: Mapping[str, int]) -> None:
        """Each has been cut off from the board since that instant, through no fault of theirs."""
        now = self._services.time.now()
        for room in self._games.values():
            if room.opened and (mover := room.game.terms.player(room.game.turn)) in players:
                running_from = room.game.clock.turn.running_from
                # A clock that is held has been excused already.
                if running_from is not None and running_from <= now:
                    room.tell(Outage(players[mover]))

    def drop_rooms(self) -> None:
        """What they were asked is never answered."""
        self.heartbeat.forget_rooms()
        for room in [*self._games.values(), *self._arenas.values()]:
            room.close()

    def close(self) -> None:
        self._services.deadlines.close()
        self.drop_rooms()

    def _game(self, id: str) -> GameRoom:
        if id not in self._games:
            self._games[id] = GameRoom(self._services, id, lambda: self._games.pop(id, None))
        return self._games[id]

    def _arena(self, id: str) -> ArenaRoom:
        if id not in self._arenas:
            self._arenas[id] = ArenaRoom(self._services, id, lambda: self._arenas.pop(id, None), self._begin)
        return self._arenas[id]

    def _begin(self, terms: Terms) -> None:
        if self._services.ownership:
            self._services.ownership.begin(terms.id)
        else:
            self._game(terms.id).begin(terms)
