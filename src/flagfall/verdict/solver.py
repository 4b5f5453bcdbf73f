"""Whether one side can still mate by any series of legal moves."""

from dataclasses import dataclass

import chess

from flagfall.verdict.budget import Budget, Meter, OutOfBudgetError
from flagfall.verdict.material import too_little
from flagfall.verdict.net import mate_might_fit
from flagfall.verdict.plans import hunt
from flagfall.verdict.position import side_name
from flagfall.verdict.reach import reach_of
from flagfall.verdict.search import Search
from flagfall.verdict.state import State, board_move, state_of


@dataclass(frozen=True, slots=True)
class Finding:
    can_mate: bool | None
    """None when the budget ran out."""
    line: tuple[chess.Move, ...]
    reason: str
    positions: int


def find_mate(board: chess.Board, colour: chess.Color, budget: Budget) -> Finding:
    root, meter, name = state_of(board), Meter(budget), side_name(colour)
    alive: set[tuple[int, int]] = set()

    def hopeless(state: State) -> bool:
        if too_little(state, colour):
            return True
        phase = state[3], (state[1] | state[2]).bit_count()
        if phase in alive or not state[3] & state[3] >> 8:
            return False
        reach = reach_of(state, colour)
        if reach and not mate_might_fit(reach, colour):
            return True
        alive.add(phase)
        return False

    if hopeless(root) and not board.is_checkmate():
        return Finding(False, (), f"{name} can never mate.", 0)
    search = Search(root, colour, hunt(root, colour, board.king(not colour) or 0), hopeless)
    try:
        search.run(10**9, meter)
    except OutOfBudgetError:
        return Finding(
            None, (), f"The search found neither a mate for {name} nor a proof that there is none.", meter.spent
        )
    if search.line is None:
        return Finding(False, (), f"{name} can never mate.", meter.spent)
    replay = board.copy(stack=False)
    for move in search.line:
        replay.push(board_move(replay, move))
    return Finding(True, tuple(replay.move_stack), f"{name} could still mate.", meter.spent)
