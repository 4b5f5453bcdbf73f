"""The proofs that need no search, applied to the positions that a search meets."""

from flagfall.rules.movegen.geometry import forward
from flagfall.rules.movegen.moves import in_check, legal_moves, options
from flagfall.rules.movegen.state import PAWNS, TURN, State, after, phase_of
from flagfall.rules.verdict.budget import Meter
from flagfall.rules.verdict.material import too_little
from flagfall.rules.verdict.mating_net import mate_might_fit
from flagfall.rules.verdict.reach import reach_of

_COST_IN_POSITIONS = 6
_LONGEST_FORCED_LINE = 4


def ends_by_force(state: State, winner: int) -> bool:
    """True proves that `winner` can never mate: the only legal moves soon end the game or leave too little material."""
    for _ in range(_LONGEST_FORCED_LINE):
        if too_little(state, winner):
            return True
        movers, _ = options(state)
        if not movers:
            return state[TURN] == winner or not in_check(state)
        if len(movers) > 1 or movers[0][1].bit_count() > 1 or len(moves := legal_moves(state)) > 1:
            return False
        state = after(state, moves[0])
    return False


def looks_locked(state: State, winner: int) -> bool:
    """A guess: the winner has no rook or queen, and each of his pawns stands behind another pawn."""
    _, us, them, pawns, _, _, straight, _, _, turn, _, _, _ = state
    ours = us if turn == winner else them
    return not (ours & straight or forward(ours & pawns, winner) & ~pawns)


class NoMateProver:
    """A quick test of positions, whose True proves that `winner` can never mate from there."""

    def __init__(self, winner: int, meter: Meter) -> None:
        self._winner, self._meter = winner, meter
        self._open_phases: set[int] = set()

    def __call__(self, state: State, *, afresh: bool = False) -> bool:
        """A phase that was once found open is not looked at again, unless `afresh`: that can only miss a proof."""
        if too_little(state, self._winner):
            return True
        pawns, phase = state[PAWNS], phase_of(state)
        if not pawns & pawns >> 8 or (phase in self._open_phases and not afresh):
            return False
        self._meter.spent += _COST_IN_POSITIONS
        reach = reach_of(state, unless_promoted_by=self._winner)
        if reach and not mate_might_fit(reach, self._winner):
            return True
        self._open_phases.add(phase)
        return False
