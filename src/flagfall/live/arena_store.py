"""An arena's way from its room to the store."""

from sqlalchemy import Connection

from flagfall.club import awards
from flagfall.rules.arena.state import Arena
from flagfall.rules.game.terms import Terms
from flagfall.store import arenas, games, players


class AlreadyPlaying(Exception):
    """Another arena got to these people first."""

    def __init__(self, people: list[str]) -> None:
        self.people = people


def store_arena(connection: Connection, before: Arena, after: Arena, now: int, clock_ahead: int) -> list[Terms]:
    """Stores the arena and its new games together, and returns those games."""
    arenas.save(connection, before, after)
    awards.after_arena(connection, before, after)
    pairings = after.under_way.changed_since(before.under_way)
    if not pairings:
        return []
    ids = [player for pairing in pairings for player in pairing.players]
    if busy := games.games_of(connection, ids):
        raise AlreadyPlaying(list(busy))
    people, plan = players.by_ids(connection, ids), after.plan
    new_games = [
        Terms(
            id=pairing.game,
            white=pairing.white,
            black=pairing.black,
            white_rating=people[pairing.white].rating.shown,
            black_rating=people[pairing.black].rating.shown,
            control=plan.control,
            first_move_ms=plan.waits.first_move_ms,
            rated=plan.rated,
            arena=plan.id,
            created_at=now - clock_ahead,
            timeout_rules=plan.timeout_rules,
        )
        for pairing in pairings
    ]
    games.add(connection, new_games, clock_ahead)
    return new_games
