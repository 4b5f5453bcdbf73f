"""An arena's way from its room to the store."""

from sqlalchemy import Connection

from flagfall.club.accounts import queries as account_queries
from flagfall.club.arenas import queries as arena_queries
from flagfall.club.awards import service as award_service
from flagfall.club.games import queries as game_queries
from flagfall.rules.arena.state import Arena
from flagfall.rules.game.terms import Terms


class AlreadyPlaying(Exception):
    """Another arena got to these people first."""

    def __init__(self, people: list[str]) -> None:
        self.people = people


def store_arena(connection: Connection, before: Arena, after: Arena, now: int, clock_ahead: int) -> list[Terms]:
    """Stores the arena and its new games together, and returns those games."""
    arena_queries.save(connection, before, after)
    award_service.after_arena(connection, before, after)
    pairings = after.under_way.changed_since(before.under_way)
    if not pairings:
        return []
    ids = [player for pairing in pairings for player in pairing.players]
    if busy := game_queries.games_of(connection, ids):
        raise AlreadyPlaying(list(busy))
    people, plan = account_queries.by_ids(connection, ids), after.plan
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
    game_queries.add(connection, new_games, clock_ahead)
    return new_games
