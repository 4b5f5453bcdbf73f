"""Plays the most helpful-looking move for each side in turn, which finds a short mate in nearly all real positions."""

from flagfall.rules.movegen.moves import in_check, is_safe, legal_moves
from flagfall.rules.movegen.state import THEM, TURN, US, State, after
from flagfall.rules.verdict.budget import Meter, OutOfBudgetError
from flagfall.rules.verdict.move_scores import roles_of, scored_moves
from flagfall.rules.verdict.move_weights import fitted_weights

LONGEST_PLAYOUT = 40
_MOST_PLAYOUTS = 4
_SHORT_ENOUGH = 16
_MEN_OF_AN_ENDING = 8
_DEAD_END = 4
"""A playout that stops within this many plies has met forced moves, which the next would meet too."""


def played_mate(root: State, winner: int, meter: Meter) -> list[int] | None:
    """Returns the shortest mate that a few playouts find, or None, which proves nothing."""
    # Each playout shuns the squares that the earlier ones used, and so takes another way.
    visits = [0] * 64, [0] * 64
    best: list[int] | None = None
    for _ in range(_MOST_PLAYOUTS):
        try:
            plies = meter.allow(len(best) - 2 if best else LONGEST_PLAYOUT)
        except OutOfBudgetError:
            break
        line, mates = _play(root, winner, plies, visits)
        meter.spent += len(line)
        settled = best is not None or len(line) <= (_SHORT_ENOUGH if mates else _DEAD_END)
        if mates:
            best = line
        if settled:
            break
    if best and len(best) > 2:
        return _next_move_mate(root, winner) or best
    return best


def _next_move_mate(state: State, winner: int) -> list[int] | None:
    """A mate by the winner's next move, which anyone at the board would see and a playout may pass by.

    With the loser to move it is looked for only in an ending, where the moves are few.
    """
    if state[TURN] == winner:
        for move in legal_moves(state):
            if in_check(later := after(state, move)) and not legal_moves(later):
                return [move]
    elif (state[US] | state[THEM]).bit_count() <= _MEN_OF_AN_ENDING:
        for move in legal_moves(state):
            if mate := _next_move_mate(after(state, move), winner):
                return [move, *mate]
    return None


def _play(state: State, winner: int, plies: int, visits: tuple[list[int], list[int]]) -> tuple[list[int], bool]:
    """The moves that were played, and whether they mate."""
    weights = fitted_weights()
    line: list[int] = []
    while len(line) < plies and (roles := roles_of(state, winner)):
        left = visits[state[TURN]]
        scored = scored_moves(state, winner, roles, weights[roles.stage], left)
        if isinstance(scored, int):
            return [*line, scored], True
        if not (move := _best_legal(state, *scored)):
            break
        line.append(move)
        left[move & 63] += 1
        state = after(state, move)
    return line, False


def _best_legal(state: State, scores: list[int], moves: list[int]) -> int:
    if not moves:
        return 0
    if is_safe(state, best := moves[scores.index(max(scores))]):
        return best
    legal = set(legal_moves(state))
    return max((pair for pair in zip(scores, moves, strict=True) if pair[1] in legal), default=(0, 0))[1]
