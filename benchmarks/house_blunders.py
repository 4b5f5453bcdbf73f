"""How often people and house players go wrong in the same positions, for `house.py`."""

import math
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from random import Random

import chess
import chess.engine
from house_matches import house_move

sys.path.append(str(Path(__file__).parents[1]))
from fitting.games import read_games

VALUES = (0, 1, 3, 3, 5, 9, 100)
HANGS_FROM = 2
BLUNDER = 0.15
"""A fall in the expected score, on Lichess's curve from centipawns. From a level position it is about 1.7 pawns."""
CURVE = 0.00368
JUDGE = chess.engine.Limit(depth=8)
FROM_PLY = 10

Sample = tuple[list[str], int]
"""A game's moves, up to and including the one in question, and its mover's rating."""


def samples(path: Path, low: int, high: int, count: int) -> list[Sample]:
    """From games that were kept out of the model's fit."""
    every = [
        (game.moves, ply, rating)
        for game in read_games(path)
        if game.kept_out
        for ply in range(FROM_PLY, len(game.moves))
        if low <= (rating := game.ratings[ply % 2]) < high
    ]
    return [(moves[: ply + 1], rating) for moves, ply, rating in Random(1).sample(every, min(count, len(every)))]


def _won_by(board: chess.Board, capture: chess.Move) -> int:
    """What a capture wins, if both sides go on taking on that square with their cheapest man while it pays."""
    prize = VALUES[board.piece_type_at(capture.to_square) or 0]
    board.push(capture)
    replies = board.generate_legal_moves(to_mask=chess.BB_SQUARES[capture.to_square])
    reply = min(replies, key=lambda move: board.piece_type_at(move.from_square) or 0, default=None)
    lost = max(0, _won_by(board, reply)) if reply else 0
    board.pop()
    return prize - lost


def _free_captures(board: chess.Board) -> Iterator[tuple[int, chess.Move]]:
    return ((_won_by(board, move), move) for move in list(board.generate_legal_captures()))


def hangs(board: chess.Board, move: chess.Move) -> bool:
    """Whether the opponent can then win two pawns' worth or more by captures, beyond what the move itself took."""
    took = VALUES[board.piece_type_at(move.to_square) or 0]
    board.push(move)
    worst = max((won for won, _ in _free_captures(board)), default=0)
    board.pop()
    return worst - took >= HANGS_FROM


def _score(engine: chess.engine.SimpleEngine, board: chess.Board, move: chess.Move | None) -> float:
    score = engine.analyse(board, JUDGE, root_moves=[move] if move else None)["score"].relative
    return 1 / (1 + math.exp(-CURVE * score.score(mate_score=10_000)))


def errors(strength: int | None, stockfish: str | None, chosen: list[Sample]) -> Counter[str]:
    """With no `strength`, the house player has each mover's own rating."""
    counts: Counter[str] = Counter()
    random = Random(strength or 0)
    with ExitStack() as stack:
        engine = stack.enter_context(chess.engine.SimpleEngine.popen_uci(stockfish)) if stockfish else None
        for moves, rating in chosen:
            board = chess.Board()
            for uci in moves:
                board.push_uci(uci)
            played = {"people": board.pop(), "house": house_move(board, strength or rating, random)}
            queen_captures = {move for won, move in _free_captures(board) if won >= VALUES[chess.QUEEN]}
            counts.update(positions=1, free_queens=bool(queen_captures))
            scores = (
                {move: _score(engine, board, move) for move in dict.fromkeys([None, *played.values()])}
                if engine
                else {}
            )
            for who, move in played.items():
                counts[f"{who}_hang"] += hangs(board, move)
                counts[f"{who}_take_queen"] += move in queen_captures
                counts[f"{who}_blunder"] += bool(scores) and max(scores.values()) - scores[move] >= BLUNDER
    return counts
