"""Which house player a person meets next."""

from collections.abc import Container

from flagfall.rules.arena.entrant import Entrant
from flagfall.rules.arena.score_sheet import Outcome
from flagfall.rules.house.roster import BY_ID, LADDER, Character

DIRECTIONS = {Outcome.WIN: 1, Outcome.LOSS: -1}


def next_opponent(person: Entrant, busy: Container[str]) -> Character | None:
    """Chooses the free house player that a person meets next.

    First the nearest to the person's rating; then up after a win, down after a loss, aside after a draw.
    """
    free = [character for character in LADDER if character.id not in busy]
    if person.history.last_house_game is None:
        return min(free, key=lambda character: abs(character.strength - person.rating), default=None)
    last_id, outcome = person.history.last_house_game
    last, direction = BY_ID[last_id], DIRECTIONS.get(outcome, 0)
    others = [character for character in free if character is not last]
    onwards = [character for character in others if (character.strength - last.strength) * direction > 0]
    return min(
        onwards or others,
        key=lambda character: (abs(character.strength - last.strength), abs(character.strength - person.rating)),
        default=None,
    )


def current_strength(person: Entrant) -> int:
    """Estimates the person's strength from their last house opponent, or else from their rating."""
    last = person.history.last_house_game
    return BY_ID[last[0]].strength if last else min(max(person.rating, LADDER[0].strength), LADDER[-1].strength)
