"""Players whose boards were connected through a node that has gone silent. A page takes seconds to notice that."""

from collections.abc import Callable, Iterable

from flagfall.rules.game.rules import TIME_TO_COME_BACK


class CutOffPlayers:
    def __init__(self) -> None:
        self._since: dict[str, int] = {}

    def note(self, players: Iterable[str], since: int) -> None:
        self._since.update(dict.fromkeys(players, since))

    def to_excuse(self, now: int, is_back: Callable[[str], bool]) -> dict[str, int]:
        """Returns who is cut off, and since when. A player who is back is returned one last time."""
        named = {player: since for player, since in self._since.items() if now < since + TIME_TO_COME_BACK}
        self._since = {player: since for player, since in named.items() if not is_back(player)}
        return named
