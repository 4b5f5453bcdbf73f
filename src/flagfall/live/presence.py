"""Who has a page or a stream open."""

from collections import Counter
from typing import Any

from flagfall.bus.delivery import Bus
from flagfall.bus.players import EVERYONE, Connect, IsConnected, PresenceChanged, PresenceCommand


class Presence:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._open: Counter[str] = Counter()
        self._seq = 0
        bus.serve(PresenceCommand.service, self._handle)

    async def _handle(self, command: PresenceCommand[Any]) -> bool | None:
        player = command.player
        was_connected = player in self._open
        if isinstance(command, IsConnected):
            return was_connected
        self._open[player] += 1 if isinstance(command, Connect) else -1
        if self._open[player] <= 0:
            del self._open[player]
        if was_connected != (player in self._open):
            self._seq += 1
            self._bus.publish(EVERYONE, PresenceChanged(self._seq, player, not was_connected))
        return None
