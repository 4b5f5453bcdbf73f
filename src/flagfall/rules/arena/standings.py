"""An arena's standings, podium and final places."""

from bisect import bisect_left, insort
from collections.abc import Iterator

from flagfall.rules.arena.entrant import Entrant
from flagfall.rules.arena.score_sheet import Sheet
from flagfall.rules.arena.state import Arena
from flagfall.rules.tournament import PODIUM_PLACES, FinalPlace

Key = tuple[bool, int, int, int, int, str]


def merit(sheet: Sheet) -> tuple[bool, int, int, int]:
    """Sorts by more points, then fewer games, then who reached that score first. Whoever has no game comes last."""
    return not sheet.marks, -sheet.points, len(sheet.marks), sheet.reached_at


def standings(arena: Arena) -> list[Entrant]:
    return list(Ranking(arena).between(0, len(arena.entrants)))


def final_places(arena: Arena) -> list[FinalPlace]:
    """An entrant with no counted game has no place."""
    ranked = enumerate(standings(arena), 1)
    return [FinalPlace(entrant.id, place, entrant.sheet.points) for place, entrant in ranked if entrant.sheet.marks]


class Ranking:
    """The standings, kept in order as an arena changes by moving only those whose results have changed."""

    arena: Arena
    removed: dict[str, None]
    _keys: dict[str, Key]
    _order: list[Key]

    def __init__(self, arena: Arena) -> None:
        self._start_from(arena)

    def __len__(self) -> int:
        return len(self._order)

    def follow(self, arena: Arena) -> None:
        """Updates the order to `arena`, which must be a later state of the last one."""
        if arena.finished_at != self.arena.finished_at:
            self._start_from(arena)
            return
        changed, self.arena = arena.entrants.changed_since(self.arena.entrants), arena
        for entrant in changed:
            if old := self._keys.pop(entrant.id, None):
                del self._order[bisect_left(self._order, old)]
            if _is_listed(arena, entrant):
                self._keys[entrant.id] = key = _key(entrant)
                insort(self._order, key)
            if entrant.removed:
                self.removed[entrant.id] = None
            else:
                self.removed.pop(entrant.id, None)

    def rank_of(self, player: str) -> int | None:
        """The player's row in the table, from one. It is their place once they have a counted game."""
        key = self._keys.get(player)
        return bisect_left(self._order, key) + 1 if key else None

    def between(self, start: int, stop: int) -> Iterator[Entrant]:
        """Returns the entrants in these rows of the standings, counted from zero as in a slice."""
        return (self.arena.entrants[key[-1]] for key in self._order[start:stop])

    def podium(self) -> list[Entrant]:
        """Returns the cup winners: the top of the table once the arena is over, less anybody who has no point."""
        leaders = self.between(0, PODIUM_PLACES) if self.arena.finished_at is not None else ()
        return [entrant for entrant in leaders if entrant.sheet.points]

    def _start_from(self, arena: Arena) -> None:
        self.arena = arena
        self.removed = dict.fromkeys(entrant.id for entrant in arena.entrants.values() if entrant.removed)
        self._keys = {entrant.id: _key(entrant) for entrant in arena.entrants.values() if _is_listed(arena, entrant)}
        self._order = sorted(self._keys.values())


def _key(entrant: Entrant) -> Key:
    """The order of entry breaks the last tie."""
    return *merit(entrant.sheet), entrant.number, entrant.id


def _is_listed(arena: Arena, entrant: Entrant) -> bool:
    if entrant.removed:
        return False
    if not entrant.is_house or entrant.sheet.marks:
        return True
    # A house player who never got a game is listed only while it has a seat.
    return not entrant.paused and arena.finished_at is None
