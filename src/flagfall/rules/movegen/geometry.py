"""Sets of squares as 64-bit integers: what attacks what, and where a piece could get to."""

from functools import lru_cache

import chess
from chess import BB_DIAG_ATTACKS, BB_DIAG_MASKS, BB_FILE_ATTACKS, BB_FILE_MASKS, BB_RANK_ATTACKS, BB_RANK_MASKS

ALL = chess.BB_ALL
BIT = chess.BB_SQUARES
KING_STEPS = chess.BB_KING_ATTACKS
KNIGHT_STEPS = chess.BB_KNIGHT_ATTACKS
PAWN_ATTACKS = [chess.BB_PAWN_ATTACKS[chess.BLACK], chess.BB_PAWN_ATTACKS[chess.WHITE]]
DIAGONALS = [BB_DIAG_ATTACKS[square][0] for square in chess.SQUARES]
STRAIGHTS = [BB_FILE_ATTACKS[square][0] | BB_RANK_ATTACKS[square][0] for square in chess.SQUARES]
BETWEEN = [[chess.between(one, other) for other in chess.SQUARES] for one in chess.SQUARES]
LAST_RANK = [chess.BB_RANK_1, chess.BB_RANK_8]

_NOT_A = ALL ^ chess.BB_FILE_A
_NOT_H = ALL ^ chess.BB_FILE_H
_NOT_AB = _NOT_A ^ chess.BB_FILE_B
_NOT_GH = _NOT_H ^ chess.BB_FILE_G


@lru_cache(maxsize=1 << 15)
def squares(mask: int) -> tuple[int, ...]:
    return tuple(chess.scan_forward(mask))


def diagonal_attacks(square: int, occupied: int) -> int:
    return BB_DIAG_ATTACKS[square][BB_DIAG_MASKS[square] & occupied]


def straight_attacks(square: int, occupied: int) -> int:
    return (
        BB_FILE_ATTACKS[square][BB_FILE_MASKS[square] & occupied]
        | BB_RANK_ATTACKS[square][BB_RANK_MASKS[square] & occupied]
    )


def attacks(kind: int, colour: int, square: int, occupied: int) -> int:
    if kind == chess.BISHOP:
        return diagonal_attacks(square, occupied)
    if kind == chess.PAWN:
        return PAWN_ATTACKS[colour][square]
    if kind == chess.KNIGHT:
        return KNIGHT_STEPS[square]
    if kind == chess.KING:
        return KING_STEPS[square]
    straight = straight_attacks(square, occupied)
    return straight if kind == chess.ROOK else straight | diagonal_attacks(square, occupied)


def forward(mask: int, colour: int) -> int:
    return mask << 8 & ALL if colour else mask >> 8


def pawn_attacks(pawns: int, colour: int) -> int:
    beside = (pawns & _NOT_A) >> 1 | (pawns & _NOT_H) << 1
    return beside << 8 & ALL if colour else beside >> 8


def steps(kind: int, mask: int) -> int:
    """Where pieces of this kind on `mask` get to by their shortest move. Nothing can block such a move."""
    beside = (mask & _NOT_A) >> 1 | (mask & _NOT_H) << 1
    if kind == chess.BISHOP:
        return (beside << 8 | beside >> 8) & ALL
    if kind == chess.ROOK:
        return (beside | mask << 8 | mask >> 8) & ALL
    if kind == chess.KNIGHT:
        two_beside = (mask & _NOT_AB) >> 2 | (mask & _NOT_GH) << 2
        return (beside << 16 | beside >> 16 | two_beside << 8 | two_beside >> 8) & ALL
    row = beside | mask
    return (beside | row << 8 | row >> 8) & ALL


@lru_cache(maxsize=1 << 14)
def flood(kind: int, start: int, free: int) -> int:
    """`start`, and every square of `free` that a piece of this kind could get to from it over `free`."""
    while (wider := start | steps(kind, start) & free) != start:
        start = wider
    return start
