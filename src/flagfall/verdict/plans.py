"""What steers a search: a cost for each man on each square."""

from dataclasses import dataclass
from functools import cache

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from flagfall.verdict.state import KIND, State

NOBODY = [0] * 64


@dataclass(frozen=True, slots=True)
class Plan:
    costs: list[list[int]]
    """By man and square. Lower is better, and a man who has been taken costs nothing."""
    flight: int = 0
    """The cost of each square that the loser's king could flee to."""
    step: int = 0
    """The cost of each move, which keeps lines short."""
    toll: int = 0
    """What a man's move to a square costs more each time that it has been tried, which sends the search to new ground."""
    crowding: int = 0
    """What a pawn structure costs more each time that the positions seen in it double."""


def hunt(state: State, winner: int, target: int) -> Plan:
    costs: list[list[int]] = [[]] * 256
    costs[0] = NOBODY
    for man in filter(None, state[0]):
        colour = man >> 3 & 1
        for kind in (PAWN, KNIGHT, BISHOP, ROOK, QUEEN) if man & KIND == PAWN else (man & KIND,):
            costs[man & ~KIND | kind] = _hunt_table(kind, colour, colour == winner, target)
    return Plan(costs, flight=10, step=1, toll=1, crowding=0)


@cache
def _hunt_table(kind: int, colour: int, winning: bool, target: int) -> list[int]:
    def cost(square: int) -> int:
        distance = chess.square_distance(square, target)
        to_go = 7 - (square >> 3) if colour else square >> 3
        if not winning:
            return 10 * distance if kind == KING else 10 + distance
        if kind == PAWN:
            return -80 + 10 * to_go
        return 5 * max(distance, 2) - {QUEEN: 150, ROOK: 110, KING: 0}.get(kind, 70)

    return [cost(square) for square in chess.SQUARES]
