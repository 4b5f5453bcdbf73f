"""The search's own form of a position: a plain tuple, as python-chess's board is too slow to copy.

A *man* is a byte: his kind in the low three bits, then his colour, then a number that tells him from his fellows.
A *move* is an integer: origin, target << 6, promotion << 12. Castling is the king's move onto his own rook.
"""

import random
from typing import Final, TypeAlias

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from flagfall.rules.movegen.geometry import BIT, PAWN_ATTACKS

MOVE_BITS: Final = 15
"""A search sorts moves by a score that it keeps above these bits."""
MOVE_MASK: Final = (1 << MOVE_BITS) - 1

State: TypeAlias = tuple[bytearray, int, int, int, int, int, int, int, int, int, int, int, int]
CELLS: Final = 0  # the man on each square, or 0
US: Final = 1  # the squares of the mover's men
THEM: Final = 2
PAWNS: Final = 3
KNIGHTS: Final = 4
DIAGONAL: Final = 5  # bishops and queens
STRAIGHT: Final = 6  # rooks and queens
OUR_KING: Final = 7  # a square
THEIR_KING: Final = 8
TURN: Final = 9  # the mover's colour
EN_PASSANT: Final = 10  # a square, or 0
CASTLING: Final = 11  # the rooks that may castle
KEY: Final = 12

KIND = 7

# A key spells its position out, four bits a square, so two positions never share one and a proof rests on no hash.
# The random low bits only spread keys over Python's hash table.
_spread = random.Random(0)
_KEYS_BY_PIECE = [
    [(piece << 4 * square) << 30 | _spread.getrandbits(29) << 1 if piece else 0 for square in chess.SQUARES]
    for piece in range(16)
]
KEYS = [_KEYS_BY_PIECE[man & 15] for man in range(256)]
_PLACEMENT_BITS = 256 + 30
_PLACEMENT = (1 << _PLACEMENT_BITS) - 1


def colour_of(man: int) -> int:
    return man >> 3 & 1


def _with_rights(key: int, en_passant: int, castling: int) -> int:
    return key & _PLACEMENT | (castling << 6 | en_passant) << _PLACEMENT_BITS


def state_of(board: chess.Board) -> State:
    cells, key, counts = bytearray(64), int(board.turn), [0, 0]
    white = board.occupied_co[chess.WHITE]
    for square in chess.scan_reversed(board.occupied):
        colour = white >> square & 1
        cells[square] = man = counts[colour] << 4 | colour << 3 | (board.piece_type_at(square) or 0)
        counts[colour] += 1
        key ^= KEYS[man][square]
    us, them = board.occupied_co[board.turn], board.occupied_co[not board.turn]
    en_passant = board.ep_square if board.ep_square and board.has_legal_en_passant() else 0
    castling = board.clean_castling_rights()
    return (
        cells, us, them, board.pawns, board.knights, board.bishops | board.queens, board.rooks | board.queens,
        chess.msb(board.kings & us), chess.msb(board.kings & them), int(board.turn), en_passant, castling,
        _with_rights(key, en_passant, castling),
    )  # fmt: skip


def phase_of(state: State) -> int:
    """What only a capture or a pawn's move can change."""
    return state[PAWNS] << 6 | (state[US] | state[THEM]).bit_count()


def board_move(board: chess.Board, move: int) -> chess.Move:
    """The move as python-chess writes it on this board. Raises ValueError if it is illegal there."""
    origin, target = move & 63, move >> 6 & 63
    if not board.chess960 and board.color_at(target) == board.turn:
        target = origin + (2 if target > origin else -2)
    written = chess.Move(origin, target, move >> 12 or None)
    if not board.is_legal(written):
        raise chess.IllegalMoveError(f"{written} is illegal in {board.fen()}")
    return written


def castled_squares(king: int, rook: int) -> tuple[int, int]:
    rank = king & 56
    return (rank + 6, rank + 5) if rook > king else (rank + 2, rank + 3)


def after(state: State, move: int) -> State:
    """The position after a legal move. The branches are written out because this is the search's innermost step."""
    cells, us, them, pawns, knights, diagonal, straight, king, their_king, turn, en_passant, castling, key = state
    origin, target = move & 63, move >> 6 & 63
    cells = cells[:]
    man, taken, landing = cells[origin], cells[target], BIT[target]
    path, kind, next_passed = BIT[origin] | landing, man & KIND, 0
    if taken:
        if us & landing:
            return _after_castling(state, target)
        others = ~landing
        them, pawns, knights = them & others, pawns & others, knights & others
        diagonal, straight = diagonal & others, straight & others
        key ^= KEYS[taken][target]
    key ^= KEYS[man][origin]
    if kind == KING:
        king = target
        if castling:
            castling &= ~us
    elif kind == PAWN:
        pawns ^= path
        if promotion := move >> 12:
            man += promotion - PAWN
            pawns ^= landing
            knights |= landing if promotion == KNIGHT else 0
            diagonal |= landing if promotion in (BISHOP, QUEEN) else 0
            straight |= landing if promotion in (ROOK, QUEEN) else 0
        elif target == en_passant:
            passed = target ^ 8
            key ^= KEYS[cells[passed]][passed]
            cells[passed] = 0
            pawns, them = pawns ^ BIT[passed], them ^ BIT[passed]
        elif origin ^ target == 16 and PAWN_ATTACKS[turn][origin + target >> 1] & pawns & them:
            next_passed = origin + target >> 1
    elif kind == KNIGHT:
        knights ^= path
    else:
        if kind != ROOK:
            diagonal ^= path
        if kind != BISHOP:
            straight ^= path
    cells[origin], cells[target] = 0, man
    key ^= KEYS[man][target] ^ 1
    if en_passant or next_passed or state[CASTLING]:
        castling &= ~path
        key = _with_rights(key, next_passed, castling)
    us ^= path
    return cells, them, us, pawns, knights, diagonal, straight, their_king, king, turn ^ 1, next_passed, castling, key


def after_passing(state: State) -> State:
    cells, us, them, pawns, knights, diagonal, straight, king, their_king, turn, _, castling, key = state
    key = _with_rights(key ^ 1, 0, castling)
    return cells, them, us, pawns, knights, diagonal, straight, their_king, king, turn ^ 1, 0, castling, key


def _after_castling(state: State, rook: int) -> State:
    cells, us, them, pawns, knights, diagonal, straight, king, their_king, turn, _, castling, key = state
    king_to, rook_to = castled_squares(king, rook)
    cells = cells[:]
    king_man, rook_man = cells[king], cells[rook]
    cells[king] = cells[rook] = 0
    cells[king_to], cells[rook_to] = king_man, rook_man
    key ^= KEYS[king_man][king] ^ KEYS[king_man][king_to] ^ KEYS[rook_man][rook] ^ KEYS[rook_man][rook_to] ^ 1
    castling &= ~us
    us = us & ~(BIT[king] | BIT[rook]) | BIT[king_to] | BIT[rook_to]
    straight = straight & ~BIT[rook] | BIT[rook_to]
    key = _with_rights(key, 0, castling)
    return cells, them, us, pawns, knights, diagonal, straight, their_king, king_to, turn ^ 1, 0, castling, key
