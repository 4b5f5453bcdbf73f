"""The trainer: giving out puzzles, judging answers, and keeping each player's level."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from sqlalchemy import Connection

from flagfall.club.accounts.queries import Player
from flagfall.club.accounts.service import check_organiser, id_of
from flagfall.club.puzzles import queries as puzzle_queries
from flagfall.club.puzzles import solver_queries
from flagfall.club.puzzles.solver_queries import Solver
from flagfall.i18n import msg
from flagfall.infra.db.store import Store
from flagfall.rules.puzzles.level import first_level, level_after, wanted_rating
from flagfall.rules.puzzles.lichess import ExistingPuzzles
from flagfall.rules.puzzles.puzzle import Attempt, Origin, Puzzle, judge
from flagfall.rules.puzzles.starter import starter_set
from flagfall.rules.rating.glicko import NEWCOMER_RATINGS
from flagfall.rules.refusal import NotFound

__all__ = ["IMPORTED_AT_ONCE", "NEW_GUEST", "Answer", "Solver", "Trainer"]

NEW_GUEST = Solver(first_level(NEWCOMER_RATINGS["new"]))
MOST_A_GUEST_REMEMBERS = 200
CLUB_SHARE, CLUB_REACH = 1 / 3, 150
"""So often, a position from the club's games is preferred if it is so near in rating. Imports would drown them."""
IMPORTED_AT_ONCE = 200


@dataclass(frozen=True, slots=True)
class Answer:
    puzzle: Puzzle
    attempt: Attempt
    solver: Solver | None = None
    """As they stand afterwards, once the attempt is over."""
    change: int | None = None
    """To their rating. Only the first attempt at a puzzle that they were given counts."""


class Trainer:
    """A player's progress is stored. For somebody who is signed out the caller keeps it, and passes it as `guest`."""

    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now
        self._random = Random()
        self._has_starter_set = False

    async def puzzle_for(self, viewer: Player | None, guest: Solver = NEW_GUEST) -> tuple[Puzzle, Solver]:
        """Returns the player's puzzle.

        It stays the same until it is answered, so that a reload cannot skip a hard one.
        """
        await self._add_starter_set()
        solver = await self._store.read(_solver, viewer) if viewer else guest
        if solver.puzzle and (puzzle := await self._store.read(puzzle_queries.by_id, solver.puzzle)):
            return puzzle, solver
        puzzle = await self._store.read(self._choose, id_of(viewer), solver)
        if viewer:
            return await self._store.write(_give, viewer, puzzle)
        return puzzle, replace(solver, puzzle=puzzle.id)

    async def answer(
        self, viewer: Player | None, id: str, tries: Sequence[str], guest: Solver = NEW_GUEST, *, give_up: bool = False
    ) -> Answer:
        puzzle = await self._store.read(puzzle_queries.by_id, id)
        if puzzle is None:
            raise NotFound(msg("This position is no longer in the trainer. Go on to the next one."))
        attempt, now = judge(puzzle, tries, give_up), self._now()
        if attempt.solved is None:
            return Answer(puzzle, attempt)
        if viewer:
            return await self._store.write(_record, viewer, puzzle, attempt, now)
        seen = (*(key for key in guest.seen if key != puzzle.key), puzzle.key)[-MOST_A_GUEST_REMEMBERS:]
        return _settled(replace(guest, seen=seen), puzzle, attempt, puzzle.key not in guest.seen, now)

    async def supply(self, by: Player) -> Counter[Origin]:
        check_organiser(by)
        await self._add_starter_set()
        return await self._store.read(puzzle_queries.counts)

    async def existing(self, by: Player) -> ExistingPuzzles:
        check_organiser(by)
        return await self._store.read(puzzle_queries.existing)

    async def add(self, by: Player, new: Sequence[Puzzle]) -> None:
        """Stores puzzles in batches, so that moves are stored in between."""
        check_organiser(by)
        for start in range(0, len(new), IMPORTED_AT_ONCE):
            await self._store.write(puzzle_queries.add, new[start : start + IMPORTED_AT_ONCE])

    def export_of(self, connection: Connection, player: Player) -> dict[str, Any]:
        solver = solver_queries.get(connection, player.id)
        rating = solver.level.shown if solver else None
        return {"trainer": {"rating": rating, "attempts": solver_queries.attempts(connection, player.id)}}

    def forget(self, connection: Connection, player: Player) -> None:
        solver_queries.forget(connection, player.id)

    async def _add_starter_set(self) -> None:
        if not self._has_starter_set:
            await self._store.write(puzzle_queries.add, starter_set())
            self._has_starter_set = True

    def _choose(self, connection: Connection, player: str | None, solver: Solver) -> Puzzle:
        rating = wanted_rating(solver.level, self._random)
        if self._random.random() < CLUB_SHARE:
            own = puzzle_queries.nearest_untried(connection, rating, player, solver.seen, Origin.CLUB)
            if own and abs(own.rating - rating) <= CLUB_REACH:
                return own
        puzzle = puzzle_queries.nearest_untried(connection, rating, player, solver.seen)
        if puzzle is None and player:
            puzzle = puzzle_queries.longest_ago(connection, player)
        return puzzle or next(filter(None, (puzzle_queries.by_key(connection, key) for key in solver.seen)))


def _solver(connection: Connection, player: Player) -> Solver:
    return solver_queries.get(connection, player.id) or Solver(first_level(player.rating.value))


def _give(connection: Connection, player: Player, puzzle: Puzzle) -> tuple[Puzzle, Solver]:
    """Another tab may have been given one in the meantime, and then that one stands."""
    solver = _solver(connection, player)
    if solver.puzzle and (given := puzzle_queries.by_id(connection, solver.puzzle)):
        return given, solver
    solver = replace(solver, puzzle=puzzle.id)
    solver_queries.put(connection, player.id, solver)
    return puzzle, solver


def _record(connection: Connection, player: Player, puzzle: Puzzle, attempt: Attempt, now: int) -> Answer:
    is_first = solver_queries.note_attempt(connection, player.id, puzzle.key, bool(attempt.solved), now)
    answer = _settled(_solver(connection, player), puzzle, attempt, is_first, now)
    assert answer.solver
    solver_queries.put(connection, player.id, answer.solver)
    return answer


def _settled(solver: Solver, puzzle: Puzzle, attempt: Attempt, is_first: bool, now: int) -> Answer:
    if solver.puzzle != puzzle.id:
        return Answer(puzzle, attempt, solver)
    level = level_after(solver.level, puzzle.rating, bool(attempt.solved), now) if is_first else solver.level
    change = level.shown - solver.level.shown if is_first else None
    return Answer(puzzle, attempt, replace(solver, level=level, puzzle=None), change)
