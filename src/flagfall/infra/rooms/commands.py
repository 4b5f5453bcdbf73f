"""How a command names the room that is to answer it."""

from typing import ClassVar, NamedTuple

from flagfall.i18n import Message
from flagfall.infra.bus.delivery import Command, Reply


class RoomName(NamedTuple):
    service: str
    """The kind of room."""
    id: str


class RoomCommand(Command[Reply], frozen=True):
    """The base of each kind's commands. A room must refuse or ignore a repeat, since a cluster may send one twice."""

    not_found: ClassVar[Message]
    """The refusal for an id that no room can have."""
    is_reversible: ClassVar[bool] = False
    """Whether another command can undo it. A node that was cut off does not send such a command again."""

    @property
    def room(self) -> str:
        """The id of the room."""
        raise NotImplementedError
