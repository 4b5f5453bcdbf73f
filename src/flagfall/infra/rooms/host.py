"""The rooms of one server: opening them by id, and bringing them back after a restart."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager
from typing import Any, Generic, Protocol, TypeVar

from sqlalchemy import Connection

from flagfall.infra.bus.delivery import Bus
from flagfall.infra.db.file_watch import FileWatch
from flagfall.infra.db.store import Store
from flagfall.infra.hooks import AsyncHook
from flagfall.infra.rooms.commands import RoomName
from flagfall.infra.rooms.heartbeat import Heartbeat, last_stored_beat
from flagfall.infra.rooms.ownership import RoomOwnership
from flagfall.infra.rooms.presence import Presence
from flagfall.infra.rooms.room import Alarm, Outage, Room, RoomContext
from flagfall.infra.rooms.timekeeper import Timekeeper

R = TypeVar("R", bound=Room)


class RoomKind(Generic[R]):
    """The open rooms of one kind, by id."""

    def __init__(self, new_room: Callable[[str], R], unfinished: Callable[[Connection], list[str]]) -> None:
        self._new_room, self.unfinished = new_room, unfinished
        self.open: dict[str, R] = {}

    def room(self, id: str) -> R:
        """Opens the room unless it is open. It reads its state when its first message comes."""
        if id not in self.open:
            self.open[id] = self._new_room(id)
        return self.open[id]


class Host:
    """Holds the rooms of every registered kind. A room stays in memory until it says that it is over."""

    def __init__(
        self, store: Store, bus: Bus, time: Timekeeper, ownership: RoomOwnership | None, file: FileWatch | None
    ) -> None:
        self.store, self.bus, self.time, self.ownership = store, bus, time, ownership
        self.kinds: dict[str, RoomKind[Any]] = {}
        """By the service that their commands name."""
        self.heartbeat = Heartbeat(store, time, ownership, self._rooms, file)
        self.on_restart: AsyncHook[[int], None] = AsyncHook()
        """Given the last stored heartbeat, before any room is brought back."""

    def register(
        self, service: str, new_room: Callable[[RoomContext], R], unfinished: Callable[[Connection], list[str]]
    ) -> RoomKind[R]:
        """Adds a kind of room, which then answers the commands of `service` on one node or many.

        `unfinished` gives the ids of the rooms that must run even if nobody asks them anything. Call this before
        `recover`, and before the node joins a cluster.
        """
        if service in self.kinds:
            raise ValueError(f"Two kinds of room are called {service!r}.")

        def new(id: str) -> R:
            name = RoomName(service, id)
            return new_room(
                RoomContext(name, self.store, self.bus, self.time, self.ownership, lambda: kind.open.pop(id, None))
            )

        self.kinds[service] = kind = RoomKind(new, unfinished)
        self.bus.serve(service, lambda command: kind.room(command.room).ask(command))
        return kind

    def unfinished(self, connection: Connection) -> list[RoomName]:
        return [RoomName(service, id) for service, kind in self.kinds.items() for id in kind.unfinished(connection)]

    async def recover(self) -> None:
        """Opens every unfinished room, and tells it how long the server was off."""
        since, _ = await self.store.read(last_stored_beat)
        await self.on_restart(since)
        # Among several nodes, it is the leases that say which rooms need a new owner, and since when.
        if self.ownership is None:
            names = await self.store.read(self.unfinished)
            # A slow start must be noticed before the rooms open, or they would take it for the whole outage.
            self.time.now()
            await asyncio.gather(*(self.ask(name, Outage(since)) for name in names))

    def ask(self, name: RoomName, message: object) -> asyncio.Future[Any]:
        """Asks a room of this process, whichever node the bus would choose."""
        room: Room = self.kinds[name.service].room(name.id)
        return room.ask(message)

    def wake(self, name: RoomName) -> None:
        """Opens the room unless it is open. That may fail, so ask again until it should be closed."""
        if name.id not in self.kinds[name.service].open:
            self.ask(name, Alarm()).add_done_callback(lambda answer: answer.exception())

    def excuse_players(self, players: Mapping[str, int]) -> None:
        """Tells every room since when each of these players has been cut off, through no fault of theirs."""
        now = self.time.now()
        for room in self._rooms():
            if room.opened:
                room.excuse_players(players, now)

    def drop_rooms(self) -> None:
        """Closes every room at once. Whatever they were asked is never answered."""
        self.heartbeat.forget_rooms()
        for room in self._rooms():
            room.close()

    def _rooms(self) -> list[Room]:
        return [room for kind in self.kinds.values() for room in kind.open.values()]


class ClusterNode(RoomOwnership, Protocol):
    def serving(self, host: Host, presence: Presence) -> AbstractAsyncContextManager[None]:
        """Joins the cluster. Meanwhile the bus reaches the other nodes."""
