"""The trainer's supply. A position from a club game is served only while a stranger may see that game."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, exists, func, insert, select

from flagfall.club.privacy.policy import visible_games
from flagfall.infra.db.tables import games
from flagfall.infra.db.tables.puzzles import puzzles, trainer_attempts
from flagfall.rules.puzzles.lichess import ExistingPuzzles, band_of
from flagfall.rules.puzzles.puzzle import Origin, Puzzle

_IS_SERVED = puzzles.c.game_id.is_(None) | exists().where(games.c.id == puzzles.c.game_id, visible_games(None))
_SERVED = select(puzzles).where(_IS_SERVED)


def _from_row(row: Row[*tuple[Any, ...]]) -> Puzzle:
    moves = tuple(row.moves.split())
    return Puzzle(row.position, row.fen, moves, row.asked, row.rating, Origin(row.origin), row.credit, row.game_id)


def _as_row(puzzle: Puzzle) -> dict[str, Any]:
    plain = {name: getattr(puzzle, name) for name in ("id", "fen", "asked", "rating", "origin", "credit", "game_id")}
    return {**plain, "position": puzzle.key, "moves": " ".join(puzzle.moves)}


def add(connection: Connection, batch: Sequence[Puzzle]) -> None:
    """Stores puzzles, skipping those that are stored already."""
    new = {puzzle.id: puzzle for puzzle in batch}
    for known in connection.scalars(select(puzzles.c.id).where(puzzles.c.id.in_(list(new)))):
        del new[known]
    if new:
        connection.execute(insert(puzzles), [_as_row(puzzle) for puzzle in new.values()])


def by_id(connection: Connection, id: str) -> Puzzle | None:
    row = connection.execute(_SERVED.where(puzzles.c.id == id)).first()
    return _from_row(row) if row else None


def by_key(connection: Connection, key: str) -> Puzzle | None:
    row = connection.execute(_SERVED.where(puzzles.c.position == key)).first()
    return _from_row(row) if row else None


def nearest_untried(
    connection: Connection, rating: int, player: str | None, seen: Collection[str], origin: Origin | None = None
) -> Puzzle | None:
    """Finds a puzzle near the level that the player has not tried. For a guest, `seen` lists the tried ones."""
    untried = ~exists().where(*_attempted_by(player)) if player else puzzles.c.position.not_in(seen)
    query = _SERVED.where(untried, *([puzzles.c.origin == origin] if origin else [])).limit(1)
    sides = (
        query.where(puzzles.c.rating >= rating).order_by(puzzles.c.rating),
        query.where(puzzles.c.rating < rating).order_by(puzzles.c.rating.desc()),
    )
    found = [_from_row(row) for side in sides for row in connection.execute(side)]
    return min(found, key=lambda puzzle: abs(puzzle.rating - rating), default=None)


def longest_ago(connection: Connection, player: str) -> Puzzle | None:
    query = _SERVED.where(*_attempted_by(player)).order_by(trainer_attempts.c.tried_at).limit(1)
    row = connection.execute(query).first()
    return _from_row(row) if row else None


def _attempted_by(player: str) -> tuple[ColumnElement[bool], ...]:
    return trainer_attempts.c.player_id == player, trainer_attempts.c.position == puzzles.c.position


def counts(connection: Connection) -> Counter[Origin]:
    query = select(puzzles.c.origin, func.count(puzzles.c.position.distinct())).where(_IS_SERVED)
    return Counter({Origin(origin): count for origin, count in connection.execute(query.group_by(puzzles.c.origin))})


def existing(connection: Connection) -> ExistingPuzzles:
    keys = connection.scalars(select(puzzles.c.position).where(puzzles.c.game_id.is_(None)))
    ratings = connection.scalars(select(puzzles.c.rating).where(puzzles.c.origin == Origin.IMPORTED))
    return ExistingPuzzles(set(keys), Counter(map(band_of, ratings)))
