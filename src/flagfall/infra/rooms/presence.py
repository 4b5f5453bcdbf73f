"""Who has a page or a stream open."""

from collections import Counter
from collections.abc import Callable
from typing import Any, ClassVar

from flagfall.infra.bus.delivery import Bus, Command, Event, Reply

EVERYONE = "players"
"""The topic that carries the activity of all players."""
PLAYER_TOPICS = "player."


def player_topic(player: str) -> str:
    """The topic that all of one player's pages and streams listen to."""
    return PLAYER_TOPICS + player


class PresenceChanged(Event, frozen=True):
    player: str
    connected: bool
    for_good: bool = False
    """They said that they were leaving, so they are not just between two pages."""


class PresenceCommand(Command[Reply], frozen=True):
    service: ClassVar[str] = "presence"
    player: str


class Connect(PresenceCommand[None], frozen=True):
    """The player opened a page or an event stream."""


class Disconnect(PresenceCommand[None], frozen=True):
    pass


class Leave(PresenceCommand[None], frozen=True):
    """The player is handing the device over. Opening any page takes that back."""


class Attend(PresenceCommand[None], frozen=True):
    """The player opened or closed a game's stream. That is being at the board, but not being free for an arena."""

    yes: bool


class AwaySince(PresenceCommand[int | None], frozen=True):
    """When the player closed their last page or stream; None while one is open."""


class IsConnected(PresenceCommand[bool], frozen=True):
    pass


class Presence:
    """Counts each player's open pages and streams, and announces when the first opens or the last closes."""

    def __init__(self, bus: Bus, now: Callable[[], int]) -> None:
        self._bus, self._now = bus, now
        self._attending: Counter[str] = Counter()
        self._last_seen: dict[str, int] = {}
        self._open: Counter[str] = Counter()
        self._leaving: set[str] = set()
        self._seq = 0
        self.relay: Callable[[PresenceCommand[None]], None] | None = None
        """Tells the other nodes, each of which keeps the whole picture."""
        bus.serve(PresenceCommand.service, self._handle)

    async def _handle(self, command: PresenceCommand[Any]) -> int | None:
        player = command.player
        was_connected = player in self._open
        if isinstance(command, IsConnected):
            return was_connected
        if isinstance(command, AwaySince):
            return None if was_connected or player in self._attending else self._last_seen.get(player, 0)
        if self.relay:
            self.relay(command)
        self.note(command)
        return None

    def note(self, command: PresenceCommand[None]) -> None:
        player = command.player
        was_connected = player in self._open
        self._last_seen[player] = self._now()
        if isinstance(command, Attend):
            self._attending[player] += 1 if command.yes else -1
            if not self._attending[player]:
                del self._attending[player]
            return
        if isinstance(command, Leave):
            self._leaving.add(player)
        elif isinstance(command, Connect):
            self._leaving.discard(player)
            self._open[player] += 1
        elif self._open[player] > 1:
            self._open[player] -= 1
        else:
            del self._open[player]
        connected = player in self._open
        for_good = not connected and player in self._leaving
        if for_good or connected != was_connected:
            self._leaving.discard(player)
            self._seq += 1
            self._bus.deliver(EVERYONE, PresenceChanged(self._seq, player, connected, for_good))
