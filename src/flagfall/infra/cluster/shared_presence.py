"""Who is connected through which node. Every node keeps the whole picture, so asking costs no round trip."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from flagfall.infra.bus.delivery import Event
from flagfall.infra.rooms.presence import Attend, Connect, Disconnect, Presence, PresenceCommand


class PresenceCounts(Event, frozen=True):
    """One node's open pages and game streams, by player."""

    pages: dict[str, int]
    boards: dict[str, int]

    @classmethod
    def empty(cls) -> "PresenceCounts":
        return cls(0, {}, {})

    def count(self, command: PresenceCommand[None]) -> bool:
        """Counts an opening or a closing. Returns False for the closing of something that it never saw open."""
        if not isinstance(command, Attend | Connect | Disconnect):
            return True
        counts = self.boards if isinstance(command, Attend) else self.pages
        opens = command.yes if isinstance(command, Attend) else isinstance(command, Connect)
        number = counts.pop(command.player, 0) + (1 if opens else -1)
        if number > 0:
            counts[command.player] = number
        return number >= 0


class CountsRequest(Event, frozen=True):
    """Asks every node for its `PresenceCounts`."""


class SharedPresence:
    def __init__(self, presence: Presence) -> None:
        self._presence = presence
        self.own = PresenceCounts.empty()
        self._others: defaultdict[int, PresenceCounts] = defaultdict(PresenceCounts.empty)

    def note(self, node: int, command: PresenceCommand[None]) -> None:
        if self._others[node].count(command):
            self._presence.note(command)

    def replace(self, node: int, counts: PresenceCounts) -> None:
        known = self._others[node]
        changes: list[PresenceCommand[None]] = [
            *map(Connect, _more(counts.pages, known.pages)),
            *map(Disconnect, _more(known.pages, counts.pages)),
            *(Attend(player, yes=True) for player in _more(counts.boards, known.boards)),
            *(Attend(player, yes=False) for player in _more(known.boards, counts.boards)),
        ]
        for command in changes:
            self.note(node, command)

    def at_boards_through(self, node: int) -> set[str]:
        return set(self._others[node].boards)

    def is_at_a_board(self, player: str, nodes: Iterable[int]) -> bool:
        """Whether the player has a game open through this node or one of `nodes`."""
        all_counts = (self._others[node] for node in nodes if node in self._others)
        return any(player in counts.boards for counts in (self.own, *all_counts))

    def forget(self, node: int) -> None:
        self.replace(node, PresenceCounts.empty())
        del self._others[node]


def _more(these: dict[str, int], than: dict[str, int]) -> list[str]:
    return list((Counter(these) - Counter(than)).elements())
