"""The legal moves of a search state. The tests hold this against python-chess."""

from chess import BB_BACKRANKS, BB_RANK_3, BB_RANK_6, BB_RAYS, BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from flagfall.rules.movegen.geometry import (
    ALL,
    BETWEEN,
    BIT,
    DIAGONALS,
    KING_STEPS,
    KNIGHT_STEPS,
    PAWN_ATTACKS,
    STRAIGHTS,
    attacks,
    diagonal_attacks,
    pawn_attacks,
    squares,
    straight_attacks,
)
from flagfall.rules.movegen.state import (
    CELLS,
    DIAGONAL,
    KIND,
    KNIGHTS,
    OUR_KING,
    PAWNS,
    STRAIGHT,
    THEM,
    US,
    State,
    after,
    castled_squares,
)

PROMOTIONS = (QUEEN, KNIGHT, ROOK, BISHOP)
_MOST_FLIGHTS_A_CHECK_TAKES = 5


def attacked(state: State, men: int, colour: int, king: int, occupied: int) -> int:
    """Every square that one side's `men` attack."""
    mask = KING_STEPS[king] | pawn_attacks(state[PAWNS] & men, colour)
    if knights := state[KNIGHTS] & men:
        for square in squares(knights):
            mask |= KNIGHT_STEPS[square]
    if diagonal := state[DIAGONAL] & men:
        for square in squares(diagonal):
            mask |= diagonal_attacks(square, occupied)
    if straight := state[STRAIGHT] & men:
        for square in squares(straight):
            mask |= straight_attacks(square, occupied)
    return mask


def in_check(state: State) -> bool:
    _, us, them, pawns, knights, diagonal, straight, king, _, turn, _, _, _ = state
    return bool(
        (KNIGHT_STEPS[king] & knights | PAWN_ATTACKS[turn][king] & pawns) & them
        or (DIAGONALS[king] & diagonal & them and diagonal_attacks(king, us | them) & diagonal & them)
        or (STRAIGHTS[king] & straight & them and straight_attacks(king, us | them) & straight & them)
    )


def options(state: State) -> tuple[list[tuple[int, int]], int]:
    """Each man that can move, as his square and his targets; and every square that the other side attacks."""
    _, us, them, pawns, knights, diagonal, straight, king, their_king, turn, en_passant, castling, _ = state
    occupied = us | them
    danger = attacked(state, them, turn ^ 1, their_king, occupied ^ BIT[king])
    flights = KING_STEPS[king] & ~(us | danger)
    found = [(king, flights)] if flights else []

    checkers = pinned = 0
    if snipers := (DIAGONALS[king] & diagonal | STRAIGHTS[king] & straight) & them:
        for sniper in squares(snipers):
            shield = BETWEEN[king][sniper] & occupied
            if not shield:
                checkers |= BIT[sniper]
            elif not shield & shield - 1:
                pinned |= shield
    allowed = ALL ^ us
    if danger & BIT[king]:
        checkers |= (KNIGHT_STEPS[king] & knights | PAWN_ATTACKS[turn][king] & pawns) & them
        if checkers & checkers - 1:
            return found, danger
        allowed = checkers | BETWEEN[king][checkers.bit_length() - 1]
    elif castling & us:
        found += [(king, BIT[rook]) for rook in squares(castling & us) if _may_castle(state, rook, danger)]

    if pieces := us & (knights | diagonal | straight):
        for origin in squares(pieces):
            bit = BIT[origin]
            targets = (
                KNIGHT_STEPS[origin] if bit & knights else diagonal_attacks(origin, occupied) if bit & diagonal else 0
            )
            if bit & straight:
                targets |= straight_attacks(origin, occupied)
            if targets := targets & (allowed & BB_RAYS[king][origin] if bit & pinned else allowed):
                found.append((origin, targets))

    empty = ALL ^ occupied
    if movers := pawns & us & ((empty >> 8 if turn else empty << 8) | pawn_attacks(them, turn ^ 1)):
        captures = PAWN_ATTACKS[turn]
        for origin in squares(movers):
            bit = BIT[origin]
            step = (bit << 8 if turn else bit >> 8) & empty
            step |= ((step & BB_RANK_3) << 8 if turn else (step & BB_RANK_6) >> 8) & empty
            if targets := (step | captures[origin] & them) & (
                allowed & BB_RAYS[king][origin] if bit & pinned else allowed
            ):
                found.append((origin, targets))
    if en_passant:
        takers = squares(PAWN_ATTACKS[turn ^ 1][en_passant] & pawns & us)
        found += [(origin, BIT[en_passant]) for origin in takers if is_safe(state, origin | en_passant << 6)]
    return found, danger


def _may_castle(state: State, rook: int, danger: int) -> bool:
    king = state[OUR_KING]
    king_to, rook_to = castled_squares(king, rook)
    walk = BETWEEN[king][king_to] | BIT[king_to]
    others = (state[US] | state[THEM]) ^ BIT[king] ^ BIT[rook]
    if walk & danger or (walk | BETWEEN[rook][rook_to] | BIT[rook_to]) & others:
        return False
    return is_safe(state, king | rook << 6)  # In Chess960 the rook may have been a shield.


def is_safe(state: State, move: int) -> bool:
    """Whether the move leaves the mover's king out of check."""
    _, us, them, pawns, knights, diagonal, straight, other_king, king, turn, _, _, _ = after(state, move)
    return not (
        (KNIGHT_STEPS[king] & knights | PAWN_ATTACKS[turn ^ 1][king] & pawns | KING_STEPS[king] & BIT[other_king]) & us
        or (DIAGONALS[king] & diagonal & us and diagonal_attacks(king, us | them) & diagonal & us)
        or (STRAIGHTS[king] & straight & us and straight_attacks(king, us | them) & straight & us)
    )


def is_mate(state: State, move: int) -> bool:
    """Whether the move is legal and mates. It must be one that the man could make if checks did not count."""
    later = after(state, move)
    return is_safe(state, move) and in_check(later) and not options(later)[0]


def legal_moves(state: State) -> list[int]:
    moves: list[int] = []
    for origin, targets in options(state)[0]:
        if targets & BB_BACKRANKS and state[CELLS][origin] & KIND == PAWN:
            moves += [origin | target << 6 | kind << 12 for target in squares(targets) for kind in PROMOTIONS]
        else:
            moves += [origin | target << 6 for target in squares(targets)]
    return moves


def mate_in_one(state: State, found: list[tuple[int, int]], flights: int) -> int:
    """Among the options `found`, a mate by a direct check that takes the king's last `flights`; or 0.

    Mates by discovery or promotion are rare, and a search comes to them in their turn.
    """
    cells, us, them, _, _, _, _, _, their_king, turn, _, _, _ = state
    if flights.bit_count() > _MOST_FLIGHTS_A_CHECK_TAKES:
        return 0
    occupied = (us | them) ^ BIT[their_king]
    for origin, targets in found:
        kind = cells[origin] & KIND
        if kind != KING:
            for target in squares(targets & attacks(kind, turn ^ 1, their_king, occupied)):
                if not flights & ~attacks(kind, turn, target, occupied ^ BIT[origin]):
                    move = target << 6 | origin
                    if not options(after(state, move))[0]:
                        return move
    return 0
