"""What the model knows of each move: what it takes, risks, threatens, saves and answers.

One function serves a single position in play and thousands in a fit, so the two cannot drift apart.
"""

from collections.abc import Sequence
from typing import NamedTuple

import chess
import numpy as np
from numpy.typing import NDArray

from flagfall.rules.house.model.attacks import (
    KING,
    MOVED,
    PAWN,
    QUEEN,
    ROOK,
    THEM,
    US,
    AttackMaps,
    Masks,
    attack_maps_of,
    union,
)
from flagfall.rules.house.model.position import REMEMBERED, MoveContext
from flagfall.rules.movegen import state
from flagfall.rules.movegen.geometry import attacks

Indices = NDArray[np.int64]

LOWEST_RATING, HIGHEST_RATING = 750, 2500
COUNT_SCALE = 8
"""Features are small integers, in eighths: a fact that holds is 8."""
TAGS = 1377 + 12
PLACES = 12 * 64 + 4 * 64


class Features(NamedTuple):
    facts: NDArray[np.int8]
    """A row for each move."""
    tags: Indices
    """A row for each move: its piece and squares, as numbers under TAGS."""
    places: NDArray[np.uint8]
    """A row for each position: PLACES bits, packed, for where the men stand and where the last moves went."""
    setting: NDArray[np.float32]
    """A row for each position: the rating, the stage of the game and the material."""


_SQUARE_DISTANCE = np.array(
    [[chess.square_distance(a, b) for b in chess.SQUARES] + [0] for a in chess.SQUARES], np.int8
)
_NOWHERE = 64
_BITS = np.array([*chess.BB_SQUARES, 0], np.uint64)
_AROUND = np.array([*chess.BB_KING_ATTACKS, 0], np.uint64)
_BETWEEN = np.array([[chess.between(a, b) for b in chess.SQUARES] + [0] for a in chess.SQUARES], np.uint64)
_PATH_AHEAD = np.array(
    [
        sum(chess.BB_FILES[max(0, (square & 7) - 1) : (square & 7) + 2]) << (square | 7) + 1 & chess.BB_ALL
        for square in chess.SQUARES
    ],
    np.uint64,
)
_VALUES = np.array([1, 3, 3, 5, 9, 0], np.float32)


class _Moves(NamedTuple):
    context: Indices
    origin: Indices
    target: Indices
    promotion: Indices
    kind: Indices
    castles: NDArray[np.bool_]


def features_of(contexts: Sequence[MoveContext]) -> Features:
    men, kings, recent, captured = _seen_from_the_mover(contexts)
    moves = _moves(contexts, men)
    both = attack_maps_of(
        np.concatenate([men, _after(men[..., moves.context], moves, kings[US, moves.context])], axis=-1)
    )
    before = AttackMaps(*(masks[..., moves.context] for masks in both))
    after = AttackMaps(*(masks[..., len(contexts) :] for masks in both))
    kings, last_moves = kings[:, moves.context], recent[..., moves.context]

    masks = _masks(before, after, moves, last_moves) + _follow_ups(
        before, after, moves, _gazes(contexts)[:, moves.context]
    )
    facts = np.concatenate(
        [
            np.concatenate(
                [*(mask.reshape(-1, len(moves.context)) != 0 for mask in masks), captured[:, moves.context]]
            ).view(np.int8)
            * np.int8(COUNT_SCALE),
            _counts(before, after, moves, kings, last_moves),
        ]
    )
    places = np.concatenate([men[:2].reshape(12, -1), _BITS[recent[:, :2]].reshape(4, -1)])
    packed = np.ascontiguousarray(places.T).astype("<u8").view(np.uint8)
    return Features(facts.T, _tags(moves, kings[THEM]), packed, _setting(contexts, men))


def _seen_from_the_mover(contexts: Sequence[MoveContext]) -> tuple[Masks, Indices, Indices, NDArray[np.bool_]]:
    """Turns the board over for Black, so that the model learns each pattern once."""
    us, them, pawns, knights, diagonal, straight = np.array([context.state[1:7] for context in contexts], np.uint64).T
    king, their_king, turn = np.array([context.state[7:10] for context in contexts]).T
    kinds = [
        pawns,
        knights,
        diagonal & ~straight,
        straight & ~diagonal,
        diagonal & straight,
        _BITS[king] | _BITS[their_king],
    ]
    men = np.stack([us, them, np.zeros_like(us)])[:, None] & np.stack(kinds)
    flip = 56 * (1 - turn)
    unknown = [(_NOWHERE, _NOWHERE, False)] * REMEMBERED
    played = np.array([[*context.recent, *unknown][:REMEMBERED] for context in contexts]).T
    recent = np.where(played[:2] == _NOWHERE, _NOWHERE, played[:2] ^ flip)
    return np.where(turn, men, men.byteswap()), np.stack([king, their_king]) ^ flip, recent, played[2, :2] != 0


def _moves(contexts: Sequence[MoveContext], men: Masks) -> _Moves:
    context = np.repeat(np.arange(len(contexts)), [len(context.moves) for context in contexts])
    flips = np.array([0 if context.state[state.TURN] else 56 | 56 << 6 for context in contexts])
    codes = np.array([move for context in contexts for move in context.moves]) ^ flips[context]
    origin, target, ours = codes & 63, codes >> 6 & 63, men[US][:, context]
    kind = (ours & _BITS[origin]).argmax(axis=0)
    return _Moves(context, origin, target, codes >> 12, kind, ours[ROOK] & _BITS[target] != 0)


def _after(men: Masks, moves: _Moves, king: Indices) -> Masks:
    each, short = np.arange(len(moves.context)), moves.target > king
    origin, target = _BITS[moves.origin], _BITS[moves.target]
    en_passant = (moves.kind == PAWN) & ((moves.origin ^ moves.target) & 7 != 0) & (union(men[THEM]) & target == 0)
    men = men.copy()
    men &= ~(origin | target | np.where(en_passant, target >> 8, 0))
    landing = _BITS[np.where(moves.castles, np.where(short, chess.G1, chess.C1), moves.target)]
    men[MOVED, np.where(moves.promotion, moves.promotion - 1, moves.kind), each] = landing
    men[US, ROOK] |= _BITS[np.where(moves.castles, np.where(short, chess.F1, chess.D1), _NOWHERE)]
    men[US] |= men[MOVED]
    return men


def _masks(before: AttackMaps, after: AttackMaps, moves: _Moves, recent: Indices) -> list[Masks]:
    """Each row is a fact that holds if it is not empty."""
    origin, target, landing = _BITS[moves.origin], _BITS[moves.target], after.sides[MOVED]
    came_from, went_to = _BITS[recent]
    men, pieces = after.men[:2], after.men[:2, :KING]
    hits, hit_before = after.once[MOVED], before.once[1::-1, None]
    loose_before, loose = before.loose[:, None], after.loose[:, None]
    new_guard = after.once[US] & ~before.once[US] | after.twice[US] & ~before.twice[US]
    return [
        before.men[THEM, :KING] & target,
        # The two squares of the move.
        after.attacks[:2] & landing,
        np.concatenate([after.twice[:2], after.loose[:1], after.pinned[US]]) & landing,
        before.attacks[THEM] & origin,
        np.concatenate([before.once[:1], before.twice[:2], before.loose[:1], before.pinned[US]]) & origin,
        np.concatenate([before.pinned[THEM], before.loose[1:]]) & target,
        # Who hangs, who hangs anew, and who is saved.
        before.men[:2, :KING] & loose_before,
        pieces & loose & ~landing,
        pieces & loose & ~loose_before & ~landing,
        pieces & before.men[:2, :KING] & loose_before & ~loose,
        before.men[US, KING] & hit_before[US],
        # What it attacks and guards.
        men & hits,
        men & after.once[1::-1, None] & ~hit_before & ~landing,
        np.stack([~after.once[THEM], after.pinned[THEM, 0] | after.pinned[THEM, 1]]) & hits & after.sides[THEM],
        np.stack([hit_before[US, 0], before.loose[US]]) & after.sides[US] & new_guard & ~landing,
        after.pinned & ~before.pinned,
        before.pinned & ~after.pinned,
        after.men[THEM, KING] & after.twice[US],
        # How it answers the last moves.
        np.concatenate([went_to, came_from[:2]]) & target,
        went_to[1::2] & origin,
        np.stack([hits, before.loose[THEM], after.loose[THEM]]) & went_to[0],
        np.stack([hits, before.loose[US], after.loose[US]]) & went_to[1],
        _BETWEEN[moves.origin, moves.target] & came_from[:2],
        _BETWEEN[moves.target, recent[1, 0]] & origin,
        _AROUND[recent[:, :2]] & origin,
        # Pawns.
        _PATH_AHEAD[moves.target] & after.men[THEM, PAWN],
        _PATH_AHEAD[moves.target] & landing * np.uint64(0x0101_0101_0101_0100) & men[:, PAWN],
        np.concatenate([after.men[:2, PAWN] >> 8 & landing, after.men[:1, PAWN] << 8 & landing]),
    ]


def _gazes(contexts: Sequence[MoveContext]) -> Masks:
    """What the man who made each recent move attacks now, and the lines through the squares that the last two left."""
    rows = []
    for context in contexts:
        cells, us, them, *_, turn, _, _, _ = context.state
        row = [0] * (REMEMBERED + 2)
        for age, (origin, target, _) in enumerate(context.recent):
            if (man := cells[target]) and state.colour_of(man) == turn ^ 1 ^ age & 1:
                row[age] = attacks(man & state.KIND, state.colour_of(man), target, us | them)
            if age < 2:
                row[REMEMBERED + age] = attacks(chess.QUEEN, turn, origin, us | them)
        rows.append(row if turn else [chess.flip_vertical(mask) for mask in row])
    return np.array(rows, np.uint64).T


def _follow_ups(before: AttackMaps, after: AttackMaps, moves: _Moves, gazes: Masks) -> list[Masks]:
    """People look where the last moves point: they answer new threats, carry out their own, and overlook old ones."""
    theirs, ours = gazes[:2]
    saved, hits = before.loose[US] & ~after.loose[US], after.once[MOVED]
    return [
        gazes & _BITS[moves.origin],
        gazes & _BITS[moves.target],
        before.men[US] & theirs,
        np.stack([before.loose[US], saved, after.loose[US], hits & after.sides[US]]) & theirs,
        np.stack([before.loose[THEM], hits & after.sides[THEM], hits & _AROUND[_square(after.men[THEM, KING])]]) & ours,
        # Whether either queen could land beside the other king, with support.
        after.attacks[1::-1, QUEEN] & after.twice[1::-1] & _AROUND[_square(after.men[:2, KING])] & ~after.twice[:2],
        before.attacks[1::-1, QUEEN] & before.twice[1::-1] & _AROUND[_square(before.men[:2, KING])] & ~before.twice[:2],
        after.men[THEM] & after.once[US] & ~after.once[THEM] & ~before.once[US],
        after.men[US, :KING] & before.once[US] & ~after.once[US],
        hits & after.sides[THEM] & after.twice[US] & ~after.twice[THEM],
    ]


def _square(single: Masks) -> NDArray[np.uint8]:
    squares: NDArray[np.uint8] = np.bitwise_count(single - np.uint64(1))
    return squares


def _counts(before: AttackMaps, after: AttackMaps, moves: _Moves, kings: Indices, recent: Indices) -> NDArray[np.int8]:
    def count(masks: Masks) -> NDArray[np.int8]:
        return np.bitwise_count(masks).astype(np.int8)

    zones = _AROUND[kings]
    flights_before = count(zones & ~before.sides[:2] & ~before.once[1::-1])
    flights = count(zones & ~after.sides[:2] & ~after.once[1::-1])
    check = after.men[THEM, KING] & after.once[US] != 0
    safe = after.sides[MOVED] & union(after.attacks[THEM, :KING]) == 0
    marks = np.concatenate([kings, recent[1, :2]])
    to_target = _SQUARE_DISTANCE[moves.target, marks]
    rows = [
        count(after.once[:2]) - count(before.once[:2]),
        count(after.once[MOVED:] & ~after.sides[US]),
        3 * (count(zones & after.once[1::-1]) - count(zones & before.once[1::-1])),
        4 * (count(zones & after.twice[1::-1]) - count(zones & before.twice[1::-1])),
        3 * count(zones[THEM:] & after.once[MOVED]),
        2 * flights,
        3 * (flights - flights_before),
        4 * count(after.loose),
        4 * count(after.once[MOVED:] & after.sides[THEM] & (after.loose[THEM] | after.men[THEM, KING])),
        2 * to_target,
        2 * (to_target - _SQUARE_DISTANCE[moves.origin, marks]),
        COUNT_SCALE * np.stack([check & (flights[THEM] == 0), check & safe & (flights[THEM] == 0), moves.castles]),
    ]
    return np.concatenate(rows, dtype=np.int8, casting="unsafe")


def _tags(moves: _Moves, their_king: Indices) -> Indices:
    files, ranks = (moves.target & 7) - (moves.origin & 7), (moves.target >> 3) - (moves.origin >> 3)
    from_king = abs((moves.target & 7) - (their_king & 7)) * 8 + abs((moves.target >> 3) - (their_king >> 3))
    piece = 64 * moves.kind
    becomes = np.where(moves.promotion, 6 + moves.promotion, moves.kind)
    return np.stack(
        [
            piece + moves.origin,
            384 + piece + moves.target,
            768 + 15 * (files + 7) + ranks + 7,
            993 + piece + from_king,
            1377 + becomes,
        ],
        axis=1,
    )


def _setting(contexts: Sequence[MoveContext], men: Masks) -> NDArray[np.float32]:
    rating, ply, choices = np.array([(context.rating, context.ply, len(context.moves)) for context in contexts]).T
    strength = (rating.clip(LOWEST_RATING, HIGHEST_RATING) - 1400) / 600
    counts = np.bitwise_count(men[:2, :KING])
    ours, theirs = _VALUES[:KING] @ counts
    scalars = [
        strength,
        strength**2,
        np.exp(-ply / 16),
        choices / 30,
        ours / 30,
        theirs / 30,
        np.tanh((ours - theirs) / 5),
    ]
    return np.concatenate([np.stack(scalars), counts.reshape(2 * KING, -1) / 4]).T.astype(np.float32)
