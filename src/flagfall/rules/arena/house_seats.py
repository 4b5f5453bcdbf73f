"""Which house players fill an arena that has few people, and when they leave it."""

from dataclasses import replace
from operator import attrgetter

from flagfall.rules.arena.entrant import Entrant
from flagfall.rules.arena.ladder import current_strength
from flagfall.rules.arena.state import Arena
from flagfall.rules.house.roster import LADDER, Character

FULL_TABLE = 4
KEPT_CLEAR = 100
"""Those who only fill a seat come from further than this from each person, whose next step then stays free."""
_LADDER_IDS = [character.id for character in LADDER]


def seats_for(people: int) -> int:
    return FULL_TABLE - people if 0 < people < FULL_TABLE else 0


def unavailable(arena: Arena) -> set[str]:
    return {entrant.id for entrant in _entered(arena) if entrant.game or entrant.removed}


def seated(arena: Arena, character: Character, time: int) -> Arena:
    entrant = arena.entrants.get(character.id) or Entrant(character.id, len(arena.entrants), character.strength, time)
    return arena.with_entrants(replace(entrant, paused=False))


def idle(arena: Arena, time: int) -> list[Entrant]:
    return [entrant for entrant in _entered(arena) if entrant.game is None and entrant.is_active(time)]


def reseated(arena: Arena, people: list[Entrant], time: int) -> Arena:
    """Has idle house players step back or sit down until the seats are right. Nobody leaves during a game."""
    playing = sum(1 for entrant in _entered(arena) if entrant.game)
    spare = max(0, seats_for(len(people)) - playing)
    waiting = sorted(idle(arena, time), key=lambda entrant: entrant.waiting_since)
    if len(waiting) >= spare:
        return arena.with_entrants(*(replace(entrant, paused=True) for entrant in waiting[spare:]))

    def preference(character: Character) -> tuple[bool, bool, int]:
        distance = min(abs(character.strength - current_strength(person)) for person in people)
        return distance <= KEPT_CLEAR, character.id not in arena.entrants, distance

    taken = unavailable(arena) | {entrant.id for entrant in waiting}
    for character in sorted((c for c in LADDER if c.id not in taken), key=preference)[: spare - len(waiting)]:
        arena = seated(arena, character, time)
    return arena


def _entered(arena: Arena) -> list[Entrant]:
    return sorted(arena.entrants.among(_LADDER_IDS), key=attrgetter("number"))
