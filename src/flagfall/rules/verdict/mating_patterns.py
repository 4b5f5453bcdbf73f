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


class Post(NamedTuple):
    moves: int
    man: int
    kind: int
    square: int
    covers: int = 0


Picture = tuple[Post, ...]
"""The mated king, the man who checks him, and then the rest."""


def line_of_check(picture: Picture) -> int:
    king, checker = picture[:2]
    return BETWEEN[king.square][checker.square] | BIT[checker.square]


class Painter:
    """Drafts pictures post by post, always going on with the one that promises the fewest moves."""

    def __init__(self, routes: Routes, reach: Reach, winner: int) -> None:
        self._reach, self._winner = reach, winner
        self._forms = {man: routes.forms(man) for man in routes.homes}
        self._own_walls = reach.walls & sum(BIT[home] for man, home in routes.homes.items() if colour_of(man) != winner)
        self._posts: dict[int, list[Post]] = {}

    def pictures(self, meter: Meter) -> Iterator[Picture]:
        """The quickest first, and one for each square of the king and way of checking him."""
        king = next(man for man in self._forms if man & KIND == KING and colour_of(man) != self._winner)
        drafts: list[tuple[int, int, Picture]] = []
        for square, moves in enumerate(self._forms[king][KING]):
            if moves < NEVER:
                needed = KING_STEPS[square] & ~self._own_walls & ~self._reach.guarded[self._winner] | BIT[square]
                heappush(
                    drafts, (moves + _MOVES_A_FLIGHT * needed.bit_count(), needed, (Post(moves, king, KING, square),))
                )
        tries: Counter[tuple[int, ...]] = Counter()
        done: set[tuple[int, ...]] = set()
        for _ in range(_MOST_DRAFTS):
            if not drafts:
                return
            _, needed, picture = heappop(drafts)
            if len(picture) > 1:
                check = picture[0].square, picture[1].kind, picture[1].square
                theme = picture[0].square, picture[1].kind
                tries[check] += 1
                if theme in done or (needed and tries[check] > _DRAFTS_A_CHECK):
                    continue
                if not needed:
                    if self._is_mate(picture):
                        done.add(theme)
                        yield picture
                    continue
            meter.spend(1 if picture[1:] else 8)
            moves = sum(post.moves for post in picture)
            for post in self._next_posts(picture, needed):
                left = needed & ~post.covers
                heappush(drafts, (moves + post.moves + _MOVES_A_FLIGHT * left.bit_count(), left, (*picture, post)))

    def _next_posts(self, picture: Picture, needed: int) -> Iterator[Post]:
        king = picture[0].square
        if king not in self._posts:
            self._posts[king] = sorted(self._posts_around(king, needed))
        goal = BIT[king] if len(picture) == 1 else needed & -needed
        busy = {post.man for post in picture}
        occupied = sum(BIT[post.square] for post in picture)
        check = line_of_check(picture) if picture[1:] else 0
        offered: set[tuple[int, int, int]] = set()
        for post in self._posts[king]:
            if not post.covers & goal or post.man in busy or BIT[post.square] & (occupied | check):
                continue
            colour = colour_of(post.man)
            if colour != self._winner and self._parries(post, check, occupied | needed & ~check):
                continue
            offer = colour, post.kind, post.covers & needed
            if offer not in offered:
                offered.add(offer)
                yield post

    def _posts_around(self, king: int, needed: int) -> Iterator[Post]:
        winner, walls = self._winner, self._reach.walls & ~BIT[king]
        sources: dict[int, tuple[int, ...]] = {}
        for man, forms in self._forms.items():
            for kind, moves in forms.items():
                if colour_of(man) != winner:
                    if kind != KING:
                        yield from (
                            Post(moves[square], man, kind, square, BIT[square])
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
                        yield Post(moves[square], man, kind, square, attacks(kind, winner, square, walls) & needed)

    def _parries(self, post: Post, check: int, occupied: int) -> bool:
        return parries(post.kind, self._winner ^ 1, post.square, check, occupied | self._reach.walls)

    def _is_mate(self, picture: Picture) -> bool:
        king, *others = picture
        occupied = (self._reach.walls | sum(BIT[post.square] for post in others)) & ~BIT[king.square]
        closed, check = self._own_walls & ~BIT[king.square] | self._reach.guarded[self._winner], line_of_check(picture)
        for post in others:
            if colour_of(post.man) == self._winner:
                closed |= attacks(post.kind, self._winner, post.square, occupied)
            elif self._parries(post, check, occupied | BIT[king.square]):
                return False
            else:
                closed |= BIT[post.square]
        return not (KING_STEPS[king.square] | BIT[king.square]) & ~closed


def parries(kind: int, colour: int, square: int, check: int, occupied: int) -> bool:
    """Whether this man of the mated side could take the checker or step into the line of `check`."""
    if kind != PAWN:
        return bool(attacks(kind, colour, square, occupied) & check)
    ahead = BIT[square] << 8 if colour else BIT[square] >> 8
    return bool(check & (attacks(PAWN, colour, square, 0) & occupied | ahead & ~occupied))
