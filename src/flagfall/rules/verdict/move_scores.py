"""Scores the moves of a position by how much they help one side to be mated soon.

The *checker* is the piece that is meant to mate, and his *posts* are the squares that he might mate from. The *runner*
is the pawn that is meant to promote, along his *path*. The loops are written out because a verdict spends most of its
time in them.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import chess
from chess import BB_BACKRANKS, BB_RANK_3, BB_RANK_6, KING, PAWN, QUEEN, ROOK, SQUARES

from flagfall.rules.movegen.geometry import ATTACKS, BIT, KING_STEPS, PAWN_ATTACKS, attacks, pawn_attacks, squares
from flagfall.rules.movegen.moves import is_mate
from flagfall.rules.movegen.state import KIND, State
from flagfall.rules.verdict.move_weights import KINDS, Weights

_QUEEN_AND_PIECE, _QUEEN, _ROOK_AND_NEAR_PAWN, _PAWN, _ROOK, _ROOK_AND_FAR_PAWN = range(6)
_MOVES_TO_PASS_A_PAWN = 3
_NOBODY = -1
_CROWN = QUEEN << 12


def _place(king: int, square: int) -> int:
    """One of 80 classes: how near the king is to a corner or an edge, and where the square lies from him."""
    file, rank = king & 7, king >> 3
    files, ranks = (square & 7) - file, (square >> 3) - rank
    to_side, to_end = min(file, 7 - file), min(rank, 7 - rank)
    along, inward = (
        (files, ranks if rank < 4 else -ranks) if to_end <= to_side else (ranks, files if file < 4 else -files)
    )
    distance = max(abs(files), abs(ranks))
    depth = 1 + min(to_side, to_end, 2) if to_side or to_end else 0
    return 20 * depth + (12 + distance if distance > 2 else 5 * abs(along) + inward + 2)


_PLACES = [[_place(king, square) for square in SQUARES] for king in SQUARES]
_DISTANCES = [[chess.square_distance(one, other) for other in SQUARES] for one in SQUARES]
_AHEAD = [
    [chess.BB_FILES[square & 7] & (-2 << square if colour else BIT[square] - 1) for square in SQUARES]
    for colour in (0, 1)
]


class Roles(NamedTuple):
    """How the winner's men share the work."""

    stage: int
    checker: int
    """A square, or _NOBODY while he is yet to be promoted."""
    checker_kind: int
    focus: int
    runner: int = _NOBODY
    path: int = 0


def roles_of(state: State, winner: int) -> Roles | None:
    """Assigns the winner's men their roles in a mate.

    It returns None when the winner has no queen, rook or pawn: such mates take more planning than a score can do.
    """
    _, us, them, pawns, knights, diagonal, straight, _, _, turn, _, _, _ = state
    ours = us if turn == winner else them
    pieces, rooks = ours & (knights | diagonal | straight), ours & straight
    if queens := rooks & diagonal:
        queen = squares(queens)[0]
        return Roles(_QUEEN if pieces == BIT[queen] else _QUEEN_AND_PIECE, queen, QUEEN, queen)
    if ours & pawns:
        moves, runner = _runner(pawns, ours & pawns, winner)
        crowning, path = 56 * winner + (runner & 7), _AHEAD[winner][runner]
        if rooks and moves > 2:
            return Roles(_ROOK_AND_FAR_PAWN, squares(rooks)[0], ROOK, crowning, runner, path)
        return Roles(_ROOK_AND_NEAR_PAWN if rooks else _PAWN, _NOBODY, QUEEN, crowning, runner, path)
    if rooks:
        rook = squares(rooks)[0]
        return Roles(_ROOK, rook, ROOK, rook)
    return None


@lru_cache(maxsize=256)
def _runner(pawns: int, ours: int, colour: int) -> tuple[int, int]:
    """Roughly the fewest moves to a promotion, and the pawn who makes them."""
    paths = _AHEAD[colour]
    return min(
        (paths[square].bit_count() + _MOVES_TO_PASS_A_PAWN * (paths[square] & pawns).bit_count(), square)
        for square in squares(ours)
    )


@lru_cache(maxsize=1 << 14)
def _covering(kind: int, king: int, flights: int) -> int:
    """From where a piece would check the king and take all these flights, on an empty board."""
    placements = attacks(kind, 0, king, 0)
    for flight in squares(flights):
        placements &= attacks(kind, 0, flight, 0) | BIT[flight]
    return placements


def _ripest(placements: int, king: int, cover: int, guard: int, reach: int) -> tuple[int, int]:
    """How near these posts are to a mate, from 0 to 5, and those that are that near."""
    if held := placements & (cover | ~KING_STEPS[king]):
        if safe := held & ~guard:
            return 5 if safe & reach else 4, safe
        return 3, held
    if safe := placements & ~guard:
        return 2, safe
    return 1 if placements else 0, placements


def scored_moves(
    state: State, winner: int, roles: Roles, weights: Sequence[Weights], visits: Sequence[int]
) -> tuple[list[int], list[int]] | int:
    """The scores and their moves, or else one legal move that mates.

    A scored move may leave its own king in check. Castling, en passant and underpromotion are left out. A score is a
    sum of `weights`, each times a small whole number, which the fitting relies on. `visits` counts how often the
    mover's men have left each square.
    """
    cells, us, them, pawns, _, _, _, movers_king, other_king, turn, _, _, _ = state
    _, checker, checker_kind, focus, runner, path = roles
    winning = turn == winner
    ours, theirs, our_king, king = (
        (us, them, movers_king, other_king) if winning else (them, us, other_king, movers_king)
    )
    king_bit, loser = BIT[king], winner ^ 1
    our_attacks, their_attacks, checks_from = ATTACKS[winner], ATTACKS[loser], ATTACKS[winner][checker_kind]
    defenders = theirs ^ king_bit
    occupied, their_pawns, empty = ours | defenders, pawns & theirs, ~(us | them)

    # `cover` is what the winner attacks without the checker, `reach` what the checker does, `guard` the loser.
    hits = {our_king: KING_STEPS[our_king]}
    by_pawns = pawn_attacks(pawns & ours, winner)
    cover, twice, reach, helper = KING_STEPS[our_king] | by_pawns, KING_STEPS[our_king] & by_pawns, 0, _NOBODY
    for square in squares(ours & ~pawns ^ BIT[our_king]):
        hits[square] = hit = our_attacks[cells[square] & KIND](square, occupied)
        if square == checker:
            reach = hit
        else:
            twice |= cover & hit
            cover |= hit
            if helper == _NOBODY:
                helper = square
    guard = pawn_attacks(their_pawns, loser)
    for square in squares(defenders ^ their_pawns):
        hits[square] = hit = their_attacks[cells[square] & KIND](square, occupied)
        guard |= hit

    danger, screens = cover | reach, occupied
    if checker != _NOBODY:
        screens ^= BIT[checker]
    elif path == BIT[focus] and not path & pawns:
        reach = path
    ring = KING_STEPS[king] & ~defenders
    flights, blockers = ring & ~cover, path & their_pawns
    ripeness = 0
    if placements := _covering(checker_kind, king, flights):
        ripeness, placements = _ripest(placements & checks_from(king, screens) & ~ours, king, cover, guard, reach)

    scores: list[int] = []
    moves: list[int] = []
    places, to_focus = _PLACES[king], _DISTANCES[focus]
    first = len(KINDS) - 1 if winning else -1
    flights_before = 6 * min(flights.bit_count(), 5)
    for origin in squares(us if winning else defenders):
        kind, bit = cells[origin] & KIND, BIT[origin]
        if kind == PAWN:
            hit = PAWN_ATTACKS[turn][origin]
            targets = (bit << 8 if turn else bit >> 8) & empty
            targets |= ((targets & BB_RANK_3) << 8 if turn else (targets & BB_RANK_6) >> 8) & empty | hit & them
        else:
            hit = hits[origin]  # This looks through the king, who may be in his own man's way.
            targets = attacks(kind, turn, origin, us | them) if hit & king_bit else hit
            targets &= ~(us | guard | KING_STEPS[king] if kind == KING else us)
        if not targets:
            continue
        worth = weights[first + kind]
        place, takes, revisit = worth.place, worth.takes, worth.revisit
        start = -place[places[origin]]
        if bit & path:
            start += worth.leaves_path
        if hit & placements:
            start += worth.aimed[ripeness]
        lands_as, move = (QUEEN, origin | _CROWN) if kind == PAWN and targets & BB_BACKRANKS else (kind, origin)
        others = occupied ^ bit

        if not winning:
            if bit & KING_STEPS[king] & ~cover:
                start += worth.frees_flight
            if lands_as != kind:
                start += worth.promotes
            checks, hits_from = our_attacks[lands_as](our_king, others), their_attacks[lands_as]
            special = checks | flights | path | by_pawns
            for target in squares(targets):
                landing = BIT[target]
                score = start + place[places[target]] + takes[cells[target] & KIND] + revisit * visits[target]
                if placements and placements & hits_from(target, others):
                    score += worth.aims[ripeness]
                if landing & special:
                    if landing & checks:
                        score += worth.check[0]
                    if landing & flights:
                        score += worth.fills_flight
                    if landing & path:
                        score += worth.enters_path
                    if landing & by_pawns:
                        to_runner = runner != _NOBODY and landing & PAWN_ATTACKS[winner][runner]
                        score += worth.offer[(2 if to_runner else 0) + (1 if blockers else 0)]
                scores.append(score)
                moves.append(move | target << 6)
            continue

        needed = flights if origin == checker else ring & ~(twice | cover & ~hit)
        covers, hits_from = worth.covers, our_attacks[lands_as]
        if hit & blockers:
            start += worth.had_blocker
        for target in squares(targets):
            landing, hit = BIT[target], hits_from(target, others)
            left = needed & ~hit
            count = left.bit_count()
            score = start + place[places[target]] + takes[cells[target] & KIND] + revisit * visits[target]
            score += covers[flights_before + (count if count < 5 else 5)]
            if hit & king_bit:
                escapes = left if checker in (origin, _NOBODY) else left & ~reach
                if not (escapes or landing & guard) and is_mate(state, move | target << 6):
                    return move | target << 6
                score += worth.check[min(count, 3)]
            if hit & placements:
                score += worth.aims[ripeness]
            if landing & guard:
                score += worth.en_prise
            if path:
                if landing & path:
                    score += worth.enters_path
                if hit & blockers:
                    score += worth.hits_blocker
            if kind == PAWN:
                ahead = _AHEAD[winner][target]
                score += worth.march[
                    ahead.bit_count()
                    + (6 if origin == runner else 0)
                    + (12 if ahead & their_pawns else 0)
                    + (24 if origin ^ target == 16 else 0)
                ]
            elif kind == KING:
                score += worth.focus[to_focus[target]] - worth.focus[to_focus[origin]]
            scores.append(score)
            moves.append(move | target << 6)

    if not winning:
        worth = weights[first + KING]
        start = worth.aimed[ripeness] - worth.place[places[our_king]] - worth.focus[to_focus[king]]
        start -= worth.flights[flights.bit_count()]
        if king_bit & path:
            start += worth.leaves_path
        unclosed = ~(defenders | cover)
        for target in squares(ring & ~danger):
            flights, ripeness = KING_STEPS[target] & unclosed, 0
            if placements := _covering(checker_kind, target, flights):
                placements &= checks_from(target, screens) & ~ours
                ripeness = _ripest(placements, target, cover, guard, reach)[0]
            score = start + worth.place[_PLACES[target][our_king]] + worth.takes[cells[target] & KIND]
            score += worth.aims[ripeness] + worth.flights[flights.bit_count()] + worth.focus[to_focus[target]]
            score += worth.revisit * visits[target]
            if BIT[target] & path:
                score += worth.enters_path
            if helper != _NOBODY:
                score += worth.helper[_DISTANCES[helper][target]] - worth.helper[_DISTANCES[helper][king]]
            scores.append(score)
            moves.append(king | target << 6)
    return scores, moves
