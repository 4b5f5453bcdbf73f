"""What steers a search: a cost for each man on each square, in tenths of a move. No proof depends on these numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

import chess
from chess import KING, PAWN, QUEEN, ROOK, SQUARES

from flagfall.rules.movegen.geometry import BIT
from flagfall.rules.movegen.state import CELLS, KIND, OUR_KING, THEIR_KING, TURN, State, colour_of
from flagfall.rules.verdict.mating_patterns import MatePattern, Placement, line_of_check, parries
from flagfall.rules.verdict.routes import CROWNS, NEVER, Routes

_FREE = [0] * 64


@dataclass(frozen=True, slots=True)
class Plan:
    costs: dict[int, list[int]]
    """By man and square. Lower is better, and a man who has been taken costs nothing."""
    flight: int = 0
    """For each square that the loser's king could flee to."""
    step: int = 0
    """For each move. Above 0 it keeps lines short; below, it presses on across level ground."""
    toll: int = 0
    """For each time that a man has been tried on a square already, which sends the search to new ground."""
    crowding: int = 0
    """For each doubling of the positions that have been seen with the same pawns."""


def nearest_first(state: State) -> Plan:
    return Plan(_costs(state, lambda _man: _FREE), step=1)


def hunt(state: State, winner: int) -> Plan:
    """Returns a plan for ordinary positions: promote, and close in on the king where he stands."""
    king = state[THEIR_KING] if state[TURN] == winner else state[OUR_KING]
    costs = _costs(state, lambda man: _hunter(man & KIND, colour_of(man), colour_of(man) == winner, king))
    return Plan(costs, flight=10, step=-1, toll=3)


def roam(state: State, winner: int) -> Plan:
    """Returns a plan for locked positions: try every square and pawn structure before trying any often."""
    costs = _costs(state, lambda man: _roamer(man & KIND, colour_of(man), colour_of(man) == winner))
    return Plan(costs, toll=1, crowding=10)


def towards(pattern: MatePattern, routes: Routes, winner: int) -> Plan:
    """Returns a plan for scant material: each man of the pattern makes for his square, and the rest keep clear."""
    placements = {placement.man & ~KIND: placement for placement in pattern}
    check, occupied = line_of_check(pattern), sum(BIT[placement.square] for placement in pattern)

    def table(man: int) -> list[int]:
        if placement := placements.get(man & ~KIND):
            return _placed(placement, man & KIND, routes, gives_check=placement is pattern[1])
        return _bystander(man & KIND, colour_of(man), colour_of(man) == winner, check, occupied)

    return Plan(_costs(routes.state, table), flight=4, step=-2, toll=2)


def _costs(state: State, table: Callable[[int], list[int]]) -> dict[int, list[int]]:
    men = [man for man in state[CELLS] if man]
    men += [man - PAWN + crown for man in men if man & KIND == PAWN for crown in CROWNS]
    return {0: _FREE} | {man: table(man) for man in men}


def _ranks_to_go(colour: int, square: int) -> int:
    return 7 - (square >> 3) if colour else square >> 3


@cache
def _hunter(kind: int, colour: int, winning: bool, king: int) -> list[int]:
    distances = [chess.square_distance(square, king) for square in SQUARES]
    if not winning:
        return [4 * distance for distance in distances] if kind == KING else [12 if kind == PAWN else 0] * 64
    if kind == PAWN:
        return [15 * _ranks_to_go(colour, square) - 90 for square in SQUARES]
    pull, worth = {QUEEN: (10, 170), ROOK: (5, 110), KING: (9, 0)}.get(kind, (5, 70))
    return [pull * max(distance, 2) - worth for distance in distances]


@cache
def _roamer(kind: int, colour: int, winning: bool) -> list[int]:
    if kind == PAWN:
        return [3 * _ranks_to_go(colour, square) - 30 if winning else 10 for square in SQUARES]
    return [-50] * 64 if winning else _FREE


def _placed(placement: Placement, kind: int, routes: Routes, *, gives_check: bool) -> list[int]:
    # The checker waits a move away, as an early check only drives the king off. The last step of the others is
    # cheap, so that they can step off and back while someone else arrives.
    near = (20, 0, 10) if gives_check and kind == placement.kind != PAWN else (0, 8, 20)
    worth = 10 * NEVER
    costs = [
        (near[moves] if moves < 3 else near[2] + 18 * (moves - 2)) - worth
        for moves in _moves_to(placement, kind, routes)
    ]
    if kind == KING:
        return [
            cost + 2 * chess.square_manhattan_distance(square, placement.square) for square, cost in enumerate(costs)
        ]
    return costs


def _moves_to(placement: Placement, kind: int, routes: Routes) -> list[int]:
    colour = colour_of(placement.man)
    if kind != PAWN:
        return routes.between(kind, colour, placement.square) if kind == placement.kind else [NEVER] * 64
    if placement.kind == PAWN:
        return [routes.march(colour, square, placement.square) for square in SQUARES]
    onward = routes.between(placement.kind, colour, placement.square)
    crownings = [(56 if colour else 0) + (square & 7) for square in SQUARES]
    return [routes.march(colour, square, crowning) + onward[crowning] for square, crowning in enumerate(crownings)]


@lru_cache(maxsize=256)
def _bystander(kind: int, colour: int, winning: bool, check: int, occupied: int) -> list[int]:
    def cost(square: int) -> int:
        if BIT[square] & (check | occupied):
            return 25
        if winning or kind == KING:
            return 0
        return 20 if parries(kind, colour, square, check, occupied) else 10

    return [cost(square) for square in SQUARES]
