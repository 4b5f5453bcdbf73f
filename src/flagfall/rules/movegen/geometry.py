"""Sets of squares as 64-bit integers: what attacks what, and where a piece could get to."""

from collections.abc import Callable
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
_R1, _R2, _R3, _R4, _R5, _R6, _R7, _R8 = (
    [tuple(chess.scan_forward(row << 8 * rank)) for row in range(256)] for rank in range(8)
)


@lru_cache(maxsize=1 << 15)
def squares(mask: int) -> tuple[int, ...]:
    """Returns the squares of a bitboard, in ascending order."""
    a, b, c, d, e, f, g, h = mask.to_bytes(8, "little")
    return _R1[a] + _R2[b] + _R3[c] + _R4[d] + _R5[e] + _R6[f] + _R7[g] + _R8[h]


def diagonal_attacks(square: int, occupied: int) -> int:
    return BB_DIAG_ATTACKS[square][BB_DIAG_MASKS[square] & occupied]


def straight_attacks(square: int, occupied: int) -> int:
    return (
        BB_FILE_ATTACKS[square][BB_FILE_MASKS[square] & occupied]
        | BB_RANK_ATTACKS[square][BB_RANK_MASKS[square] & occupied]
    )


def queen_attacks(square: int, occupied: int) -> int:
    return (
        BB_DIAG_ATTACKS[square][BB_DIAG_MASKS[square] & occupied]
        | BB_FILE_ATTACKS[square][BB_FILE_MASKS[square] & occupied]
        | BB_RANK_ATTACKS[square][BB_RANK_MASKS[square] & occupied]
    )


def _leaper(table: list[int]) -> Callable[[int, int], int]:
    return lambda square, _occupied: table[square]


ATTACKS = [
    {
        chess.PAWN: _leaper(PAWN_ATTACKS[colour]),
        chess.KNIGHT: _leaper(KNIGHT_STEPS),
        chess.BISHOP: diagonal_attacks,
        chess.ROOK: straight_attacks,
        chess.QUEEN: queen_attacks,
        chess.KING: _leaper(KING_STEPS),
    }
    for colour in (0, 1)
]
"""By colour and kind: `attacks` for a loop that asks about one man many times."""


def attacks(kind: int, colour: int, square: int, occupied: int) -> int:
    if kind == chess.BISHOP:
        return diagonal_attacks(square, occupied)
    if kind == chess.PAWN:
        return PAWN_ATTACKS[colour][square]
    if kind == chess.KNIGHT:
        return KNIGHT_STEPS[square]
    if kind == chess.KING:
        return KING_STEPS[square]
    return straight_attacks(square, occupied) if kind == chess.ROOK else queen_attacks(square, occupied)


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
