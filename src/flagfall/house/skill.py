"""How a strength becomes errors: how far a player looks, what it misjudges and what it overlooks."""

from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

import chess

from flagfall.house.evaluation import PIECE_VALUE, is_king_hunt
from flagfall.house.roster import EASY_FROM
from flagfall.house.search import View

OPENING_PLIES = 8
OPENING_VARIETY = 22  # the least misjudgement in the opening, so that no two games need start alike
KING_HUNT_NODES = 2_000


@dataclass(frozen=True, slots=True)
class Skill:
    nodes: int
    misjudgement: float  # standard deviation of the error in a move's score
    oversight: float  # chance of overlooking a given enemy piece, or a capture, on a given move


# Tuned with benchmarks/house.py. Strengths in between are interpolated.
_TUNED = (
    (400, Skill(nodes=60, misjudgement=60, oversight=0.40)),
    (700, Skill(nodes=250, misjudgement=42, oversight=0.22)),
    (1000, Skill(nodes=800, misjudgement=28, oversight=0.11)),
    (1350, Skill(nodes=2_500, misjudgement=15, oversight=0.035)),
    (1700, Skill(nodes=9_000, misjudgement=4, oversight=0.0)),
)


def skill_at(strength: int) -> Skill:
    """The skill for any strength; beyond the ends of the ladder it stays as at the end."""
    for (low, weaker), (high, stronger) in pairwise(_TUNED):
        if strength < high:
            share = max(0, strength - low) / (high - low)
            return Skill(
                nodes=round(weaker.nodes * (stronger.nodes / weaker.nodes) ** share),
                misjudgement=weaker.misjudgement + share * (stronger.misjudgement - weaker.misjudgement),
                oversight=weaker.oversight + share * (stronger.oversight - weaker.oversight),
            )
    return _TUNED[-1][1]


def skill_in(board: chess.Board, strength: int) -> Skill:
    """The skill that the side to move brings to this position."""
    skill = skill_at(strength)
    if is_king_hunt(board, board.turn):
        # The basic mates are drilled, not worked out. Beginners are still learning them.
        if strength >= EASY_FROM:
            return Skill(nodes=max(skill.nodes, KING_HUNT_NODES), misjudgement=1, oversight=0)
        return Skill(nodes=4 * skill.nodes, misjudgement=skill.misjudgement / 6, oversight=0)
    if board.ply() < OPENING_PLIES:
        return replace(skill, misjudgement=OPENING_VARIETY + skill.misjudgement / 4)
    return skill


def perceive(board: chess.Board, skill: Skill, random: Random) -> View:
    """Draw this move's errors. At least one legal move is always left in view."""
    # The eye follows the last move, so a recapture is never missed.
    last_moved = board.peek().to_square if board.move_stack else None
    just_captured = last_moved if _last_move_captured(board) else None

    def attention_lapses(square: chess.Square, chance: float) -> bool:
        return square != just_captured and random.random() < chance * (0.5 if square == last_moved else 1)

    overlooked = missed_targets = chess.BB_EMPTY
    for square in chess.scan_forward(board.occupied_co[not board.turn] & ~board.kings):
        piece = board.piece_type_at(square) or chess.PAWN
        # Threats from afar are the easiest to overlook, and big prizes the hardest.
        if attention_lapses(square, skill.oversight * (0.4 if piece == chess.PAWN else 1)):
            overlooked |= chess.BB_SQUARES[square]
        if attention_lapses(square, skill.oversight * (1 - PIECE_VALUE[piece] / (3 * PIECE_VALUE[chess.QUEEN]))):
            missed_targets |= chess.BB_SQUARES[square]

    moves = list(board.legal_moves)
    if not board.is_check():
        moves = [move for move in moves if not chess.BB_SQUARES[move.to_square] & missed_targets] or moves
    # Fewer pieces leave less to misjudge; at full noise a weak player would wander through every ending.
    spread = skill.misjudgement * (board.occupied.bit_count() + 8) / 40
    return View({move: round(random.gauss(0, spread)) for move in moves}, overlooked)


def is_recapture(board: chess.Board, move: chess.Move) -> bool:
    return _last_move_captured(board) and move.to_square == board.peek().to_square


def _last_move_captured(board: chess.Board) -> bool:
    if not board.move_stack:
        return False
    before = board.copy(stack=1)
    return before.is_capture(before.pop())
