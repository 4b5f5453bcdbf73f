"""What every man attacks, for many boards at once. The last axis of each array is the board."""

from typing import NamedTuple

import chess
import numpy as np
from numpy.typing import ArrayLike, NDArray

Masks = NDArray[np.uint64]

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)
US, THEM, MOVED = range(3)
"""We play up the board. The man who has just moved is also a side of his own, to tell what he alone attacks."""


def _column(values: list[int], depth: int) -> Masks:
    return np.array(values, np.uint64).reshape(-1, *[1] * depth)


_ALL = chess.BB_ALL
_NOT_A, _NOT_H = _ALL ^ chess.BB_FILE_A, _ALL ^ chess.BB_FILE_H
_NOT_AB, _NOT_GH = _NOT_A ^ chess.BB_FILE_B, _NOT_H ^ chess.BB_FILE_G
# Four directions that shift up, each with the squares it may land on; then the same for their opposites.
_STRIDES = _column([8, 1, 9, 7], 3)
_LANDINGS_UP, _LANDINGS_DOWN = _column([_ALL, _NOT_A, _NOT_A, _NOT_H], 3), _column([_ALL, _NOT_H, _NOT_H, _NOT_A], 3)
_JUMPS = _column([17, 15, 10, 6], 2)
_JUMPS_UP, _JUMPS_DOWN = _column([_NOT_A, _NOT_H, _NOT_AB, _NOT_GH], 2), _column([_NOT_H, _NOT_A, _NOT_GH, _NOT_AB], 2)
_LOOKERS = np.array([[ROOK, QUEEN, KING]] * 2 + [[BISHOP, QUEEN, KING]] * 2)


class AttackMaps(NamedTuple):
    men: Masks
    """By side and kind."""
    attacks: Masks
    """By side and kind."""
    sides: Masks
    once: Masks
    twice: Masks
    loose: Masks
    """By side: its men who could be taken at a profit, by a rough count."""
    pinned: Masks
    """By side: to its king, and to its queen."""


def union(masks: ArrayLike, axis: int = 0) -> Masks:
    merged: Masks = np.bitwise_or.reduce(masks, axis)
    return merged


def _rays(lookers: Masks, empty: Masks, shift: np.ufunc, landings: Masks) -> Masks:
    """A Kogge-Stone fill, which doubles its range at each step."""
    free = empty & landings
    for stride in _STRIDES, 2 * _STRIDES:
        lookers = lookers | shift(lookers, stride) & free
        free = free & shift(free, stride)
    lookers |= shift(lookers, 4 * _STRIDES) & free
    rays: Masks = shift(lookers, _STRIDES) & landings
    return rays


def attack_maps_of(men: Masks) -> AttackMaps:
    sides = union(men, 1)
    empty = ~(sides[US] | sides[THEM])
    lookers = men[:, _LOOKERS].swapaxes(0, 1)
    up, down = _rays(lookers, empty, np.left_shift, _LANDINGS_UP), _rays(lookers, empty, np.right_shift, _LANDINGS_DOWN)

    pawns = np.stack([(men[:, PAWN] & _NOT_A) >> 1, (men[:, PAWN] & _NOT_H) << 1])
    pawns[:, ::2] <<= 8
    pawns[:, THEM] >>= 8
    knights = np.concatenate([men[:, KNIGHT] << _JUMPS & _JUMPS_UP, men[:, KNIGHT] >> _JUMPS & _JUMPS_DOWN])
    bishops, rooks = np.concatenate([up[2:, :, 0], down[2:, :, 0]]), np.concatenate([up[:2, :, 0], down[:2, :, 0]])
    queens = np.concatenate([up[:, :, 1], down[:, :, 1]])
    kings = union(
        men[:, KING] << _STRIDES[:, 0] & _LANDINGS_UP[:, 0] | men[:, KING] >> _STRIDES[:, 0] & _LANDINGS_DOWN[:, 0]
    )
    by_kind = [pawns, knights, bishops, rooks, queens, kings[None]]
    attacks = np.stack([union(lanes) for lanes in by_kind], axis=1)

    # No lane holds two attackers of one square.
    lanes = np.concatenate(by_kind)
    so_far: Masks = np.bitwise_or.accumulate(lanes)
    once, twice = so_far[-1], union(so_far[:-1] & lanes[1:])
    return AttackMaps(
        men, attacks, sides, once, twice, _loose(men[:2], attacks[1::-1], once, twice), _pinned(up, down, sides)
    )


def _loose(men: Masks, foes: Masks, once: Masks, twice: Masks) -> Masks:
    up_to = np.bitwise_or.accumulate(foes, axis=1)
    by_cheaper = union(men[:, KNIGHT:KING] & up_to[:, [PAWN, PAWN, BISHOP, ROOK]], 1)
    by_equal = union(men[:, :KING] & up_to[:, [PAWN, BISHOP, BISHOP, ROOK, QUEEN]], 1)
    unguarded = union(men[:, :KING], 1) & once[1::-1] & ~once[:2]
    loose: Masks = by_cheaper | unguarded | by_equal & twice[1::-1] & ~twice[:2]
    return loose


def _pinned(up: Masks, down: Masks, sides: Masks) -> Masks:
    """A man is pinned where a look outwards from his king or queen meets an enemy's look inwards."""
    outwards, inwards = np.concatenate([up, down])[:, :2], np.concatenate([down, up])[:, 1::-1]
    to_king = union(outwards[:, :, 2] & (inwards[:, :, 0] | inwards[:, :, 1]))
    to_queen = union(outwards[:, :, 1] & inwards[:, :, 0])
    pinned: Masks = np.stack([to_king, to_queen], axis=1) & sides[:2, None]
    return pinned
