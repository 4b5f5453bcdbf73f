"""What a quiet position is worth, in hundredths of a pawn."""

from functools import lru_cache

import chess

PIECE_VALUE = (0, 100, 310, 325, 500, 950, 0)  # by piece type
WINNING_LEAD = 400  # without pawns, a smaller lead seldom mates
ALL_PIECES = 24  # the phase at the start; it falls to 0 as pieces leave
TEMPO = 10
BISHOP_PAIR = 30

# 0 in a corner, 6 on the four middle squares.
_CENTRALITY = tuple(min(file, 7 - file) + min(rank, 7 - rank) for rank in range(8) for file in range(8))
_NEIGHBOUR_FILES = tuple(chess.shift_left(file) | chess.shift_right(file) for file in chess.BB_FILES)


def evaluate(board: chess.Board) -> int:
    """The score for the side to move. It is blind to threats: those are the search's job."""
    us, them = board.turn, not board.turn
    lead = material(board, us) - material(board, them)
    leader = us if lead > 0 else them
    if abs(lead) < WINNING_LEAD and not board.pawns & board.occupied_co[leader]:
        lead //= 8
    elif is_king_hunt(board, leader):
        net = _mating_net(board, leader)
        return lead + (net if leader == us else -net)
    phase = _phase(board)
    # A lead counts for more on an emptier board, so the side that is ahead trades.
    lead += lead * (ALL_PIECES - phase) // (5 * ALL_PIECES)
    return lead + TEMPO + _placement(board, us, phase) - _placement(board, them, phase)


def material(board: chess.Board, colour: chess.Color) -> int:
    own = board.occupied_co[colour]
    return (
        PIECE_VALUE[chess.PAWN] * (board.pawns & own).bit_count()
        + PIECE_VALUE[chess.KNIGHT] * (board.knights & own).bit_count()
        + PIECE_VALUE[chess.BISHOP] * (board.bishops & own).bit_count()
        + PIECE_VALUE[chess.ROOK] * (board.rooks & own).bit_count()
        + PIECE_VALUE[chess.QUEEN] * (board.queens & own).bit_count()
    )


def is_king_hunt(board: chess.Board, hunter: chess.Color) -> bool:
    """Whether `hunter` faces a bare king with pieces that mate without promoting a pawn."""
    if board.occupied_co[not hunter] & ~board.kings:
        return False
    return bool(board.queens | board.rooks or (not board.pawns and board.bishops))


def _mating_net(board: chess.Board, hunter: chess.Color) -> int:
    """Lead a search too shallow to see the mate towards it: box the king in, and walk up to it."""
    king = chess.msb(board.kings & board.occupied_co[hunter])
    prey = chess.msb(board.kings & board.occupied_co[not hunter])
    room = min((_box(fence, prey) for fence in chess.scan_forward(board.queens | board.rooks)), default=64)
    # Large enough that taking the last pawn is never a step down from the ordinary score.
    ordinary_score_at_best = 500 + material(board, hunter) // 5
    return ordinary_score_at_best - 20 * _CENTRALITY[prey] - 10 * chess.square_manhattan_distance(king, prey) - 2 * room


def _box(fence: chess.Square, king: chess.Square) -> int:
    """The number of squares on the king's side of a rook's file and rank."""

    def span(line: int, king_line: int) -> int:
        if king_line == line:
            return 8
        return line if king_line < line else 7 - line

    return span(chess.square_file(fence), chess.square_file(king)) * span(
        chess.square_rank(fence), chess.square_rank(king)
    )


def _phase(board: chess.Board) -> int:
    minors = board.knights | board.bishops
    return min(ALL_PIECES, minors.bit_count() + 2 * board.rooks.bit_count() + 4 * board.queens.bit_count())


def _placement(board: chess.Board, colour: chess.Color, phase: int) -> int:
    own, enemy = board.occupied_co[colour], board.occupied_co[not colour]
    pawns = board.pawns & own
    home = chess.BB_RANK_1 if colour == chess.WHITE else chess.BB_RANK_8
    round_enemy_king = chess.BB_KING_ATTACKS[chess.msb(board.kings & enemy)]

    score = _pawn_structure(colour, pawns, board.pawns & enemy, phase)
    score += _king_placement(colour, chess.msb(board.kings & own), pawns, phase)
    score -= 14 * ((board.knights | board.bishops) & own & home).bit_count()
    if (board.bishops & own).bit_count() > 1:
        score += BISHOP_PAIR
    for square in chess.scan_reversed(own & ~board.pawns & ~board.kings):
        piece = chess.BB_SQUARES[square]
        reach = board.attacks_mask(square) & ~pawns
        score += (reach & round_enemy_king).bit_count() * phase // 4
        if piece & board.knights:
            score += 6 * _CENTRALITY[square] - 18
        elif piece & board.bishops:
            score += 4 * reach.bit_count() - 20
        elif piece & board.rooks:
            score += 2 * reach.bit_count() - (15 if pawns & chess.BB_FILES[chess.square_file(square)] else 0)
        else:
            score += reach.bit_count() - 10
    return score


@lru_cache(maxsize=8192)
def _pawn_structure(colour: chess.Color, pawns: chess.Bitboard, enemy_pawns: chess.Bitboard, phase: int) -> int:
    if colour == chess.BLACK:
        pawns, enemy_pawns = chess.flip_vertical(pawns), chess.flip_vertical(enemy_pawns)
    middlegame = ending = weaknesses = 0
    for square in chess.scan_forward(pawns):
        file, steps = chess.square_file(square), chess.square_rank(square) - 1
        ahead = chess.BB_ALL << 8 * (steps + 2)
        middlegame += min(steps, 2) * (0, 0, 5, 14)[min(file, 7 - file)]
        ending += 5 * steps
        if not enemy_pawns & ahead & (chess.BB_FILES[file] | _NEIGHBOUR_FILES[file]):
            middlegame += 2 * steps * steps
            ending += 10 + 5 * steps * steps
        if pawns & ahead & chess.BB_FILES[file]:
            weaknesses += 14
        if not pawns & _NEIGHBOUR_FILES[file]:
            weaknesses += 10
    return _blend(middlegame, ending, phase) - weaknesses


@lru_cache(maxsize=8192)
def _king_placement(colour: chess.Color, king: chess.Square, pawns: chess.Bitboard, phase: int) -> int:
    """Behind its pawns on a wing while pieces are about; in the middle once they are gone."""
    if colour == chess.BLACK:
        king, pawns = chess.square_flip_vertical(king), chess.flip_vertical(pawns)
    front = chess.shift_up(chess.BB_SQUARES[king])
    front |= chess.shift_left(front) | chess.shift_right(front)
    shelter = -25 * chess.square_rank(king)
    if chess.square_file(king) not in (chess.FILE_D, chess.FILE_E, chess.FILE_F):
        shelter += 10 + 13 * (pawns & front).bit_count() + 6 * (pawns & chess.shift_up(front)).bit_count()
    return _blend(shelter, 9 * _CENTRALITY[king], phase)


def _blend(middlegame: int, ending: int, phase: int) -> int:
    return (middlegame * phase + ending * (ALL_PIECES - phase)) // ALL_PIECES
