"""What rooms need of a node, in a club that runs on several. A lone process owns every room, and has none of this."""

from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, NamedTuple, Protocol

from flagfall.infra.bus.delivery import Bus
from flagfall.infra.db.store import Store
from flagfall.infra.rooms.presence import Presence
from flagfall.infra.rooms.timekeeper import Timekeeper

if TYPE_CHECKING:
    from flagfall.infra.rooms.host import Host


class RoomName(NamedTuple):
    service: str
    id: str


class Lease(NamedTuple):
    first_seq: int
    """Above any that an earlier owner reached."""
    outage: int | None
    """When the last owner was last heard of, unless it gave the room up."""


class NodeParts(NamedTuple):
    store: Store
    bus: Bus
    time: Timekeeper
    host: "Host"
    presence: Presence


class RoomOwnership(Protocol):
    @property
    def is_serving(self) -> bool:
        """False while it is cut off from the database or the other nodes."""

    def serving(self, premises: NodeParts) -> AbstractAsyncContextManager[None]:
        """Meanwhile, the bus reaches the other nodes."""

    async def claim(self, room: RoomName) -> Lease:
        """Raises `Unavailable` if another node owns it."""

    def excused(self, room: RoomName) -> None:
        """The room has stored the effect of its lease's outage."""

    def release(self, room: RoomName) -> None: ...

    def begin(self, game: str) -> None:
        """Has some node open a game that has just been stored."""
