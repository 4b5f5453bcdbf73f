"""The order of the field."""

from flagfall.arena.entrant import Entrant
from flagfall.arena.state import Arena


def standings(arena: Arena) -> list[Entrant]:
    """More points first; then fewer games; then whoever reached that score first; then the order of entry."""
    return sorted(
        (entrant for entrant in arena.entrants.values() if _has_a_place(arena, entrant)),
        key=lambda entrant: (-entrant.sheet.points, len(entrant.sheet.marks), entrant.sheet.reached_at, entrant.number),
    )


def _has_a_place(arena: Arena, entrant: Entrant) -> bool:
    if entrant.removed:
        return False
    if not entrant.is_house or entrant.sheet.marks:
        return True
    # A house player who never got a game is listed only while it has a seat.
    return not entrant.paused and arena.finished_at is None
