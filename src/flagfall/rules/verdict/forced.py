"""Whether a player can force mate, which US Chess rule 14E asks of a lone minor piece or two knights."""

import chess

from flagfall.rules.movegen.moves import in_check, legal_moves
from flagfall.rules.movegen.state import CELLS, KEY, TURN, State, after, state_of
from flagfall.rules.verdict.budget import Budget, Meter, OutOfBudgetError

LONGEST_MATE = 20


def forced_mate(board: chess.Board, colour: chess.Color, budget: Budget) -> int | None:
    """The fewest moves in which `colour` mates against any defence, or None if the budget finds no such mate."""
    search, root = _Search(colour, Meter(budget)), state_of(board)
    try:
        return next((moves for moves in range(1, LONGEST_MATE + 1) if search.mates(root, moves)), None)
    except OutOfBudgetError:
        return None


class _Search:
    def __init__(self, colour: chess.Color, meter: Meter) -> None:
        self._colour, self._meter = colour, meter
        self._known: dict[tuple[int, int], bool] = {}
        self._last_defence: dict[int, int] = {}

    def mates(self, state: State, within: int) -> bool:
        known = self._known.get((state[KEY], within))
        if known is None:
            self._meter.spend(1)
            known = self._known[state[KEY], within] = self._mates(state, within)
        return known

    def _mates(self, state: State, within: int) -> bool:
        moves = legal_moves(state)
        if state[TURN] == self._colour:
            return any(self.mates(after(state, move), within - 1) for move in moves)
        if not moves or not within:
            return not moves and in_check(state)
        # What held once at this depth mostly holds again, and captures end most attacks.
        last = self._last_defence.get(within)
        for move in sorted(moves, key=lambda move: (move != last, not state[CELLS][move >> 6 & 63])):
            if not self.mates(after(state, move), within):
                self._last_defence[within] = move
                return False
        return True
