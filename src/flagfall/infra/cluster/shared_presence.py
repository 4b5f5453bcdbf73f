"""Who is connected through which node. Every node keeps the whole picture, so asking costs no round trip."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from flagfall.infra.bus.delivery import Event
from flagfall.infra.rooms.presence import Attend, Connect, Disconnect, Presence, PresenceCommand


class Roll(Event, frozen=True):
    """One node's open pages and game streams, by player."""

    pages: dict[str, int]
    boards: dict[str, int]

    @classmethod
    def empty(cls) -> "Roll":
        return cls(0, {}, {})

    def count(self, command: PresenceCommand[None]) -> bool:
        """False for the closing of something that was never heard to open."""
        if not isinstance(command, Attend | Connect | Disconnect):
            return True
        counts = self.boards if isinstance(command, Attend) else self.pages
        opens = command.yes if isinstance(command, Attend) else isinstance(command, Connect)
        number = counts.pop(command.player, 0) + (1 if opens else -1)
        if number > 0:
            counts[command.player] = number
        return number >= 0


class RollCall(Event, frozen=True):
    """Asks every node for its `Roll`."""


class SharedPresence:
    def __init__(self, presence: Presence) -> None:
        self._presence = presence
        self.own = Roll.empty()
        self._others: defaultdict[int, Roll] = defaultdict(Roll.empty)

    def note(self, node: int, command: PresenceCommand[None]) -> None:
        if self._others[node].count(command):
            self._presence.note(command)

    def replace(self, node: int, roll: Roll) -> None:
        known = self._others[node]
        changes: list[PresenceCommand[None]] = [
            *map(Connect, _more(roll.pages, known.pages)),
            *map(Disconnect, _more(known.pages, roll.pages)),
            *(Attend(player, yes=True) for player in _more(roll.boards, known.boards)),
            *(Attend(player, yes=False) for player in _more(known.boards, roll.boards)),
        ]
        for command in changes:
            self.note(node, command)

    def at_boards_through(self, node: int) -> set[str]:
        return set(self._others[node].boards)

    def is_at_a_board(self, player: str, nodes: Iterable[int]) -> bool:
        """Through this node or one of those."""
        rolls = (self._others[node] for node in nodes if node in self._others)
        return any(player in roll.boards for roll in (self.own, *rolls))

    def forget(self, node: int) -> None:
        self.replace(node, Roll.empty())
        del self._others[node]


def _more(these: dict[str, int], than: dict[str, int]) -> list[str]:
    return list((Counter(these) - Counter(than)).elements())
