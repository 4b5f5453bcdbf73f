"""Final positions worth playing towards: which man gives mate from where, and who takes each flight from the king."""

from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from chess import KING, PAWN

from flagfall.rules.movegen.geometry import BETWEEN, BIT, KING_STEPS, attacks, squares
from flagfall.rules.movegen.state import KIND, colour_of
from flagfall.rules.verdict.budget import Meter
from flagfall.rules.verdict.reach import Reach
from flagfall.rules.verdict.routes import NEVER, Routes

_MOVES_A_FLIGHT = 3
_MOST_DRAFTS = 1500
_DRAFTS_A_CHECK = 12


class Placement(NamedTuple):
    moves: int
    man: int
    kind: int
    square: int
    covers: int = 0


MatePattern = tuple[Placement, ...]
"""The mated king, the man who checks him, and then the rest."""


def line_of_check(pattern: MatePattern) -> int:
    king, checker = pattern[:2]
    return BETWEEN[king.square][checker.square] | BIT[checker.square]


class MatePatternFinder:
    """Drafts mating patterns one placement at a time, always going on with the one that promises the fewest moves."""

    def __init__(self, routes: Routes, reach: Reach, winner: int) -> None:
        self._reach, self._winner = reach, winner
        self._forms = {man: routes.forms(man) for man in routes.homes}
        self._own_walls = reach.walls & sum(BIT[home] for man, home in routes.homes.items() if colour_of(man) != winner)
        self._placements: dict[int, list[Placement]] = {}

    def patterns(self, meter: Meter) -> Iterator[MatePattern]:
        """Yields mating patterns, the quickest first, one for each square of the king and way of checking him."""
        king = next(man for man in self._forms if man & KIND == KING and colour_of(man) != self._winner)
        drafts: list[tuple[int, int, MatePattern]] = []
        for square, moves in enumerate(self._forms[king][KING]):
            if moves < NEVER:
                needed = KING_STEPS[square] & ~self._own_walls & ~self._reach.guarded[self._winner] | BIT[square]
                heappush(
                    drafts,
                    (moves + _MOVES_A_FLIGHT * needed.bit_count(), needed, (Placement(moves, king, KING, square),)),
                )
        tries: Counter[tuple[int, ...]] = Counter()
        done: set[tuple[int, ...]] = set()
        for _ in range(_MOST_DRAFTS):
            if not drafts:
                return
            _, needed, pattern = heappop(drafts)
            if len(pattern) > 1:
                check = pattern[0].square, pattern[1].kind, pattern[1].square
                theme = pattern[0].square, pattern[1].kind
                tries[check] += 1
                if theme in done or (needed and tries[check] > _DRAFTS_A_CHECK):
                    continue
                if not needed:
                    if self._is_mate(pattern):
                        done.add(theme)
                        yield pattern
                    continue
            meter.spend(1 if pattern[1:] else 8)
            moves = sum(placement.moves for placement in pattern)
            for placement in self._next_placements(pattern, needed):
                left = needed & ~placement.covers
                heappush(
                    drafts, (moves + placement.moves + _MOVES_A_FLIGHT * left.bit_count(), left, (*pattern, placement))
                )

    def _next_placements(self, pattern: MatePattern, needed: int) -> Iterator[Placement]:
        king = pattern[0].square
        if king not in self._placements:
            self._placements[king] = sorted(self._placements_around(king, needed))
        goal = BIT[king] if len(pattern) == 1 else needed & -needed
        busy = {placement.man for placement in pattern}
        occupied = sum(BIT[placement.square] for placement in pattern)
        check = line_of_check(pattern) if pattern[1:] else 0
        offered: set[tuple[int, int, int]] = set()
        for placement in self._placements[king]:
            if not placement.covers & goal or placement.man in busy or BIT[placement.square] & (occupied | check):
                continue
            colour = colour_of(placement.man)
            if colour != self._winner and self._parries(placement, check, occupied | needed & ~check):
                continue
            offer = colour, placement.kind, placement.covers & needed
            if offer not in offered:
                offered.add(offer)
                yield placement

    def _placements_around(self, king: int, needed: int) -> Iterator[Placement]:
        winner, walls = self._winner, self._reach.walls & ~BIT[king]
        sources: dict[int, tuple[int, ...]] = {}
        for man, forms in self._forms.items():
            for kind, moves in forms.items():
                if colour_of(man) != winner:
                    if kind != KING:
                        yield from (
                            Placement(moves[square], man, kind, square, BIT[square])
                            for square in squares(needed & ~BIT[king] & ~walls)
                            if moves[square] < NEVER
                        )
                    continue
                if kind not in sources:
                    mask = 0
                    for square in squares(needed):
                        mask |= attacks(kind, winner ^ 1, square, walls)
                    sources[kind] = squares(mask & ~BIT[king] & ~(KING_STEPS[king] if kind == KING else 0))
                for square in sources[kind]:
                    if moves[square] < NEVER:
                        yield Placement(moves[square], man, kind, square, attacks(kind, winner, square, walls) & needed)

    def _parries(self, placement: Placement, check: int, occupied: int) -> bool:
        return parries(placement.kind, self._winner ^ 1, placement.square, check, occupied | self._reach.walls)

    def _is_mate(self, pattern: MatePattern) -> bool:
        king, *others = pattern
        occupied = (self._reach.walls | sum(BIT[placement.square] for placement in others)) & ~BIT[king.square]
        closed, check = self._own_walls & ~BIT[king.square] | self._reach.guarded[self._winner], line_of_check(pattern)
        for placement in others:
            if colour_of(placement.man) == self._winner:
                closed |= attacks(placement.kind, self._winner, placement.square, occupied)
            elif self._parries(placement, check, occupied | BIT[king.square]):
                return False
            else:
                closed |= BIT[placement.square]
        return not (KING_STEPS[king.square] | BIT[king.square]) & ~closed


def parries(kind: int, colour: int, square: int, check: int, occupied: int) -> bool:
    """Whether this man of the mated side could take the checker or step into the line of `check`."""
    if kind != PAWN:
        return bool(attacks(kind, colour, square, occupied) & check)
    ahead = BIT[square] << 8 if colour else BIT[square] >> 8
    return bool(check & (attacks(PAWN, colour, square, 0) & occupied | ahead & ~occupied))
