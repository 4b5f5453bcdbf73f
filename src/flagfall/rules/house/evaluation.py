"""What a quiet position is worth, in hundredths of a pawn. The move model has the taste; this mostly counts."""

from functools import cache, lru_cache

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, ROOK

from flagfall.rules.movegen.geometry import BIT, forward, squares
from flagfall.rules.movegen.state import CELLS, KIND, TURN, State, colour_of

PIECE_VALUE = (0, 100, 315, 330, 500, 950, 0)  # by kind
WINNING_LEAD = 400  # without pawns, a smaller lead seldom mates
OPENING_PHASE = 12  # it falls to 0 as pieces leave
TEMPO = 10

# 0 in a corner, 6 on the four middle squares.
_CENTRALITY = tuple(min(file, 7 - file) + min(rank, 7 - rank) for rank in range(8) for file in range(8))
_NEIGHBOUR_FILES = tuple(chess.shift_left(file) | chess.shift_right(file) for file in chess.BB_FILES)


def material(state: State, colour: int) -> int:
    return sum(PIECE_VALUE[man & KIND] for man in state[CELLS] if man and colour_of(man) == colour)


def lead(state: State) -> int:
    """The mover's lead in material."""
    return material(state, state[TURN]) - material(state, state[TURN] ^ 1)


def phase(state: State) -> int:
    weights = (0, 0, 1, 1, 2, 4, 0)
    return min(OPENING_PHASE, sum(weights[man & KIND] for man in state[CELLS]) // 2)


@cache
def worth_table(phase: int) -> list[list[int]]:
    """What each man is worth to his side on each square. A search keeps the sum up to date move by move."""
    by_piece = [
        [_worth(piece & KIND, square if colour_of(piece) else square ^ 56, phase) for square in chess.SQUARES]
        for piece in range(16)
    ]
    return [by_piece[man & 15] for man in range(256)]


def _worth(kind: int, square: int, phase: int) -> int:
    if not PAWN <= kind <= KING:
        return 0
    file, rank, centrality = square & 7, square >> 3, _CENTRALITY[square]
    at_home = 12 * (rank == 0)
    if kind == PAWN:
        early, late = min(rank - 1, 2) * (0, 0, 5, 12)[min(file, 7 - file)], 10 + 5 * rank
    elif kind == KNIGHT:
        early, late = 7 * centrality + 2 * min(rank, 5) - 28 - at_home, 7 * centrality - 25
    elif kind == BISHOP:
        early, late = 3 * centrality - 5 - at_home, 4 * centrality - 10
    elif kind == ROOK:
        early, late = 3 * min(file, 7 - file) + 15 * (rank == 6), 20 + 15 * (rank == 6)
    elif kind == KING:
        early, late = 30 * (file not in (3, 4, 5)) - 25 * min(rank, 4), 10 * centrality
    else:
        early, late = centrality, 5 * centrality
    return PIECE_VALUE[kind] + _blend(early, late, phase)


def worth_of(state: State, table: list[list[int]]) -> int:
    """The sum of the table, for the mover."""
    signs = (-1, 1) if state[TURN] else (1, -1)
    return sum(signs[colour_of(man)] * table[man][square] for square, man in enumerate(state[CELLS]) if man)


def evaluate(state: State, worth: int, phase: int) -> int:
    """The score for the mover, given the table's sum. It is blind to threats: those are the search's job."""
    _, us, them, pawns, _, diagonal, straight, king, their_king, turn, _, _, _ = state
    leader, trailer = (us, them) if worth > 0 else (them, us)
    if not pawns & leader and abs(worth) < WINNING_LEAD:
        return worth // 8
    if not trailer & trailer - 1:
        if not (pawns | diagonal | straight) & leader:
            return worth // 8
        if straight or not pawns:
            return (
                worth + _mating_net(state, king, their_king)
                if worth > 0
                else worth - _mating_net(state, their_king, king)
            )
    ours, theirs = pawns & us, pawns & them
    score = worth + _pawns(turn, ours, theirs, phase) + TEMPO
    if phase > OPENING_PHASE // 3:
        return score + _shelter(turn, king, ours, phase) - _shelter(turn ^ 1, their_king, theirs, phase)
    # A lead counts for more on an emptier board, so the side that is ahead trades.
    return score + score * (8 - (trailer & ~pawns).bit_count()) // 24


def _mating_net(state: State, king: int, prey: int) -> int:
    """Leads a search too shallow to see the mate towards it: box the king in, and walk up to it."""
    _, _, _, _, knights, diagonal, straight, *_ = state
    room = min((_box(fence, prey) for fence in squares(straight)), default=64)
    net = 1200 - 20 * _CENTRALITY[prey] - 20 * chess.square_manhattan_distance(king, prey) - 3 * room
    if knights and not straight:
        corners = (chess.A1, chess.H8) if diagonal & chess.BB_DARK_SQUARES else (chess.A8, chess.H1)
        net -= 40 * min(chess.square_manhattan_distance(prey, corner) for corner in corners)
    return net


def _box(fence: int, king: int) -> int:
    """The number of squares on the king's side of a rook's file and rank."""

    def span(line: int, king_line: int) -> int:
        if king_line == line:
            return 8
        return line if king_line < line else 7 - line

    return span(fence & 7, king & 7) * span(fence >> 3, king >> 3)


@lru_cache(maxsize=1 << 14)
def _pawns(colour: int, ours: int, theirs: int, phase: int) -> int:
    return _structure(colour, ours, theirs, phase) - _structure(colour ^ 1, theirs, ours, phase)


def _structure(colour: int, pawns: int, enemy_pawns: int, phase: int) -> int:
    if not colour:
        pawns, enemy_pawns = chess.flip_vertical(pawns), chess.flip_vertical(enemy_pawns)
    passers = weaknesses = 0
    for square in squares(pawns):
        file, steps = square & 7, (square >> 3) - 1
        ahead = chess.BB_ALL << 8 * (steps + 2)
        if not enemy_pawns & ahead & (chess.BB_FILES[file] | _NEIGHBOUR_FILES[file]):
            passers += 2 + steps * steps
        if pawns & ahead & chess.BB_FILES[file]:
            weaknesses += 14
        if not pawns & _NEIGHBOUR_FILES[file]:
            weaknesses += 10
    return _blend(2 * passers, 6 * passers, phase) - weaknesses


@lru_cache(maxsize=1 << 13)
def _shelter(colour: int, king: int, pawns: int, phase: int) -> int:
    front = forward(BIT[king], colour)
    front |= chess.shift_left(front) | chess.shift_right(front)
    shield = 14 * (pawns & front).bit_count() + 8 * (pawns & forward(front, colour)).bit_count()
    return 0 if king & 7 in (3, 4) else _blend(shield - 20, 0, phase)


def _blend(early: int, late: int, phase: int) -> int:
    return (early * phase + late * (OPENING_PHASE - phase)) // OPENING_PHASE
