"""Random positions, and a slow, plain judge of them, for holding the solver to account."""

import chess

KINDS = [chess.PAWN, chess.PAWN, chess.KNIGHT, chess.BISHOP, chess.BISHOP, chess.ROOK, chess.QUEEN]


def _until_valid(rng, arrange):
    while True:
        board = chess.Board(None)
        board.turn = rng.random() < 0.5
        arrange(board)
        if board.is_valid():
            return board


def _drop(board, rng, kind, colour, squares=chess.SQUARES):
    if empty := [square for square in squares if not board.piece_at(square)]:
        board.set_piece_at(rng.choice(empty), chess.Piece(kind, colour))


def scattered(rng, men):
    def arrange(board):
        for colour in chess.COLORS:
            _drop(board, rng, chess.KING, colour)
        for _ in range(men - 2):
            _drop(board, rng, rng.choice(KINDS), rng.random() < 0.5)

    return _until_valid(rng, arrange)


def walled(rng, extras):
    """A wall of rammed pawns, perhaps with a hole, and a few more men. Few positions can be reached from most."""

    def arrange(board):
        rank, first = rng.randint(1, 5), rng.randint(0, 1)
        for file in range(8):
            if file % 2 == first or rng.random() < 0.3:
                square = chess.square(file, min(5, rank + (file % 2 != first)))
                board.set_piece_at(square, chess.Piece(chess.PAWN, chess.WHITE))
                board.set_piece_at(square + 8, chess.Piece(chess.PAWN, chess.BLACK))
        _drop(board, rng, chess.KING, chess.WHITE, range(8 * rank + 8))
        _drop(board, rng, chess.KING, chess.BLACK, range(8 * rank + 8, 64))
        for _ in range(extras):
            _drop(board, rng, rng.choice([chess.PAWN, chess.BISHOP, rng.choice(KINDS)]), rng.random() < 0.5)

    return _until_valid(rng, arrange)


def who_mates(board, most_positions):
    """The colours seen to mate, and whether every reachable position was seen. It uses python-chess's moves alone."""
    winners, waiting, seen = set(), [board.copy(stack=False)], {board.epd()}
    for position in waiting:
        if len(seen) > most_positions:
            return winners, False
        if position.is_checkmate():
            winners.add(not position.turn)
        for move in position.legal_moves:
            position.push(move)
            if (epd := position.epd()) not in seen:
                seen.add(epd)
                waiting.append(position.copy(stack=False))
            position.pop()
    return winners, True


def mates(board, line, winner):
    replay = board.copy()
    for move in line:
        if not replay.is_legal(move):
            return False
        replay.push(move)
    return replay.is_checkmate() and replay.turn != winner


def reflections(board, colour):
    """The same question with the colours swapped and, where castling allows, left for right."""
    yield board.mirror(), not colour
    if not board.castling_rights:
        yield board.transform(chess.flip_horizontal), colour
