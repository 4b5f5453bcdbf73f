"""All that the rest of Flagfall asks of a house player. The same turn always gets the same answer."""

from dataclasses import dataclass
from random import Random

import chess

from flagfall.house import pace
from flagfall.house.evaluation import is_king_hunt, material
from flagfall.house.search import View, search
from flagfall.house.skill import is_recapture, perceive, skill_in

NO_DRAW_BEFORE_PLY = 40
NO_LEVEL_DRAW_BEFORE_PLY = 60
LEVEL_SCORE = 40
LOSING_SCORE = -150
DRAW_OFFER_NODES = 600


@dataclass(frozen=True, slots=True)
class Turn:
    moves: tuple[str, ...]  # UCI, from the standard start
    strength: int
    remaining_ms: int  # the house player's own clock
    increment_ms: int
    seed: int


@dataclass(frozen=True, slots=True)
class Decision:
    move: str  # legal UCI
    pause_ms: int  # the whole time the move should appear to take, search included


def decide(turn: Turn) -> Decision:
    """Choose a move for the side to move. Raises `ValueError` if a move was illegal, or if none is left."""
    return decide_on(_replay(turn), turn)


def decide_on(board: chess.Board, turn: Turn) -> Decision:
    """As `decide`, on a board that may have started from any position. `turn.moves` is not read."""
    moves = list(board.legal_moves)
    if not moves:
        raise ValueError("The game is over: there is no move to choose.")
    # Mixing in the ply lets one seed serve a whole game without repeating its errors.
    random = Random(f"{turn.seed}/{board.ply()}")
    allowance = pace.allowance_ms(turn.remaining_ms, turn.increment_ms)
    only_move = len(moves) == 1
    if only_move:
        move = moves[0]
    else:
        skill = skill_in(board, turn.strength)
        nodes = min(skill.nodes, pace.affordable_nodes(allowance))
        move = search(board, perceive(board, skill, random), nodes).move
    obvious = is_recapture(board, move) or is_king_hunt(board, board.turn) or is_king_hunt(board, not board.turn)
    return Decision(move.uci(), pace.pause_ms(allowance, random, ply=board.ply(), only_move=only_move, obvious=obvious))


def accepts_draw(turn: Turn, colour: chess.Color) -> bool:
    """Whether the house player of `colour` agrees to a draw. Either side may be to move."""
    board = _replay(turn)
    if board.ply() < NO_DRAW_BEFORE_PLY or board.is_game_over():
        return False
    score = search(board, View.clear(board), DRAW_OFFER_NODES).score
    if board.turn != colour:
        score = -score
    if score <= LOSING_SCORE:
        return True
    ahead = score > LEVEL_SCORE or material(board, colour) - material(board, not colour) > LEVEL_SCORE
    return board.ply() >= NO_LEVEL_DRAW_BEFORE_PLY and not ahead


def _replay(turn: Turn) -> chess.Board:
    board = chess.Board()
    for move in turn.moves:
        board.push_uci(move)
    return board
