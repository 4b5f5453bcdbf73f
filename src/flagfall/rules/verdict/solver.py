"""Whether one side can still mate by any series of legal moves."""

from dataclasses import dataclass

import chess

from flagfall.i18n import Message
from flagfall.rules.movegen.moves import in_check, legal_moves
from flagfall.rules.movegen.state import KEY, State, after, board_move, state_of
from flagfall.rules.verdict import reasons
from flagfall.rules.verdict.budget import Budget, Meter, OutOfBudgetError
from flagfall.rules.verdict.playout import played_mate
from flagfall.rules.verdict.portfolio import mating_line
from flagfall.rules.verdict.quick_proofs import NoMateProver, ends_by_force, looks_locked

_WORTH_SHORTENING = 20


@dataclass(frozen=True, slots=True)
class Finding:
    can_mate: bool | None
    """None when the budget ran out."""
    line: tuple[chess.Move, ...]
    """Moves that python-chess has replayed to the mate."""
    reason: Message
    positions: int


def find_mate(board: chess.Board, colour: chess.Color, budget: Budget) -> Finding:
    """Searches for any series of legal moves by which the given side gives mate.

    The board must pass `check_position`. The same question and count of positions always get the same answer.
    """
    root, meter = state_of(board), Meter(budget)
    if board.turn != colour and in_check(root) and not legal_moves(root):
        return Finding(True, (), reasons.can_mate(colour, 0), 0)
    if ends_by_force(root, colour):
        return Finding(False, (), reasons.cannot_mate(board, colour, 0), 0)
    # The proof by reach costs as much as several moves of a playout, so it goes first only where it is likely to hold.
    proves_no_mate, locked = NoMateProver(colour, meter), looks_locked(root, colour)
    line = None if locked else played_mate(root, colour, meter)
    if not line and proves_no_mate(root):
        return Finding(False, (), reasons.cannot_mate(board, colour, 0), 0)
    try:
        line = line or (locked and played_mate(root, colour, meter)) or mating_line(root, colour, proves_no_mate, meter)
    except OutOfBudgetError:
        return Finding(None, (), reasons.undecided(colour, meter.spent), meter.spent)
    if line is None:
        return Finding(False, (), reasons.cannot_mate(board, colour, meter.spent), meter.spent)
    if len(line) > _WORTH_SHORTENING:
        line = _without_detours(root, line)
    return Finding(True, _replayed(board, colour, line), reasons.can_mate(colour, len(line)), meter.spent)


def _without_detours(root: State, line: list[int]) -> list[int]:
    """From each position, takes the move that lands furthest along the line."""
    ply_of, state = {}, root
    for ply, move in enumerate(line, 1):
        state = after(state, move)
        ply_of[state[KEY]] = ply
    shorter, state, ply = [], root, 0
    while ply < len(line):
        ply, move = max((ply_of.get(after(state, move)[KEY], 0), move) for move in legal_moves(state))
        shorter.append(move)
        state = after(state, move)
    return shorter


def _replayed(board: chess.Board, colour: chess.Color, line: list[int]) -> tuple[chess.Move, ...]:
    replay = board.copy(stack=False)
    for move in line:
        replay.push(board_move(replay, move))
    if not replay.is_checkmate() or replay.turn == colour:
        raise RuntimeError(f"The solver's line does not mate in {board.fen()}")
    return tuple(replay.move_stack)
