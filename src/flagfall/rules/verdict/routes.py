"""Roughly how many moves a man needs to get to a square. These are guesses that steer a search; no proof uses them."""

from functools import lru_cache

from chess import BB_BACKRANKS, BB_FILES, BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from flagfall.rules.movegen.geometry import ALL, BIT, LAST_RANK, attacks, forward, pawn_attacks, squares, steps
from flagfall.rules.movegen.state import KIND, State, colour_of
from flagfall.rules.verdict.reach import Reach

NEVER = 40
CROWNS = (QUEEN, KNIGHT, BISHOP, ROOK)
_TO_CLEAR_THE_WAY = 6
_TO_CHANGE_FILE = 4


class Routes:
    def __init__(self, state: State, reach: Reach) -> None:
        cells, us, them, pawns, *_, turn, _, _, _ = state
        self._pawns = [pawns & them, pawns & us] if turn else [pawns & us, pawns & them]
        self.state, self._reach = state, reach
        rammed = [self._pawns[colour] & forward(self._pawns[colour ^ 1], colour ^ 1) for colour in (0, 1)]
        self._stuck = reach.walls | rammed[0] | rammed[1]
        self._watched = [reach.guarded[colour] | pawn_attacks(rammed[colour], colour) for colour in (0, 1)]
        self.homes = {cells[square]: square for square in squares(us | them)}
        self._areas = {cells[man.home.bit_length() - 1]: man.anywhere for man in reach.men}

    def between(self, kind: int, colour: int, square: int) -> list[int]:
        """The moves between this square and each other one, for anything but a pawn."""
        now, ever = self._stuck, self._reach.walls
        if kind == KING:
            now, ever = now | self._watched[colour ^ 1], ever | self._reach.guarded[colour ^ 1]
        return _distances(kind, square, now, ever)

    def march(self, colour: int, origin: int, target: int) -> int:
        """The moves of a pawn."""
        ranks = (target >> 3) - (origin >> 3) if colour else (origin >> 3) - (target >> 3)
        files = abs((target & 7) - (origin & 7))
        if files > ranks:
            return NEVER
        low, high = sorted((origin >> 3, target >> 3))
        passed = BB_FILES[target & 7] & (1 << 8 * high + 8) - (1 << 8 * low) & ~(255 << (origin & 56))
        return ranks + _TO_CHANGE_FILE * files + _TO_CLEAR_THE_WAY * (passed & self._pawns[colour ^ 1]).bit_count()

    def forms(self, man: int) -> dict[int, list[int]]:
        """For each kind that the man is or could become, his moves from home to each square."""
        kind, colour, home, area = man & KIND, colour_of(man), self.homes[man], self._areas[man]
        if kind != PAWN:
            return {kind: self.between(kind, colour, home) if area != BIT[home] else _only(home)}
        forms = {PAWN: [NEVER] * 64}
        for square in squares(area & ~BB_BACKRANKS):
            forms[PAWN][square] = self.march(colour, home, square)
        if crownings := squares(area & LAST_RANK[colour]):
            moves, square = min((self.march(colour, home, square), square) for square in crownings)
            forms |= {crown: [moves + more for more in self.between(crown, colour, square)] for crown in CROWNS}
        return forms


def _only(square: int) -> list[int]:
    return [0 if other == square else NEVER for other in range(64)]


@lru_cache(maxsize=4096)
def _distances(kind: int, origin: int, barred_now: int, barred_for_ever: int) -> list[int]:
    distances = [NEVER] * 64
    for barred, extra in ((barred_for_ever, _TO_CLEAR_THE_WAY), (barred_now, 0)):
        edge, free, moves = BIT[origin], ALL & ~(barred | BIT[origin]), extra
        while edge:
            onward = steps(kind, edge)
            for square in squares(edge):
                distances[square] = moves
                if kind in (BISHOP, ROOK, QUEEN):
                    onward |= attacks(kind, 0, square, barred)
            edge = onward & free
            free ^= edge
            moves += 1
    return distances
