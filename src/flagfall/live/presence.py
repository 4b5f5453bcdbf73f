"""Who has a page or a stream open."""

from collections import Counter
from typing import Any

from flagfall.bus.delivery import Bus
from flagfall.bus.players import EVERYONE, Connect, IsConnected, Leave, PresenceChanged, PresenceCommand


class Presence:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._open: Counter[str] = Counter()
        self._leaving: set[str] = set()
        self._seq = 0
        bus.serve(PresenceCommand.service, self._handle)

    async def _handle(self, command: PresenceCommand[Any]) -> bool | None:
        player = command.player
        was_connected = player in self._open
        if isinstance(command, IsConnected):
            return was_connected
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
            self._bus.publish(EVERYONE, PresenceChanged(self._seq, player, connected, for_good))
        return None
