"""Which node owns a room, in a club that runs on several. A lone process owns every room, and has none of this."""

from typing import NamedTuple, Protocol

from flagfall.infra.rooms.commands import RoomCommand, RoomName


class Lease(NamedTuple):
    first_seq: int
    """Above any that an earlier owner reached."""
    outage: int | None
    """When the last owner was last heard of, unless it gave the room up."""


class RoomOwnership(Protocol):
    @property
    def is_serving(self) -> bool:
        """False while this node is cut off from the database or the other nodes."""

    async def claim(self, room: RoomName) -> Lease:
        """Takes the room's lease. Raises `Unavailable` if another node owns it."""

    def excused(self, room: RoomName) -> None:
        """Notes that the room has stored the effect of its lease's outage."""

    def release(self, room: RoomName) -> None:
        """Gives up the room's lease."""

    def send_in_background(self, command: RoomCommand[None]) -> None:
        """Sends the command again and again, until some node has taken it."""
