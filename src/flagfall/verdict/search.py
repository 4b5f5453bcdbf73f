"""A best-first search in which both sides help one of them to mate. Running dry proves that there is no mate."""

from array import array
from collections.abc import Callable
from heapq import heappop, heappush, heapreplace

from chess import BB_BACKRANKS, KING, PAWN

from flagfall.verdict.budget import Meter
from flagfall.verdict.geometry import BIT, KING_STEPS, attacks, squares
from flagfall.verdict.moves import PROMOTIONS, attacked, options
from flagfall.verdict.plans import Plan
from flagfall.verdict.state import KEYS, KIND, State, after

_MOVE_BITS, _MOVE = 15, (1 << 15) - 1
_NODE_BITS, _NODE = 20, (1 << 20) - 1
_METERED_EVERY = 32


class Search:
    """Looks at each position once, the one that the plan likes best first. It can be run a little at a time.

    A position's moves are scored from tables and sorted, and only its best untried one waits in the queue. So the
    many moves that are never tried cost almost nothing.
    """

    def __init__(self, root: State, winner: int, plan: Plan, hopeless: Callable[[State], bool]) -> None:
        self._winner, self._plan, self._hopeless = winner, plan, hopeless
        self._states: list[State] = []
        self._parents: list[int] = []
        self._arrivals: list[int] = []
        self._costs: list[int] = []
        self._scores: list[int] = []
        self._untried: list[array[int]] = []
        self._queue: list[int] = []
        self._seen = {root[12]}
        self._tolls = {man: [0] * 64 for man in range(256) if plan.costs[man]}
        self._crowds: dict[int, int] = {}
        self._phases: list[int] = []
        self.line: list[int] | None = None
        self._open(root, -1, 0, 0)

    @property
    def exhausted(self) -> bool:
        return self.line is None and not self._queue

    def run(self, positions: int, meter: Meter) -> None:
        """Goes on for that many positions, or until there is a mating `line` or the search is `exhausted`."""
        for _ in range(0, positions, _METERED_EVERY):
            looked_at = self._step(_METERED_EVERY)
            if self.line is not None or not self._queue:
                meter.spent += looked_at
                return
            meter.spend(looked_at)

    def _step(self, positions: int) -> int:
        queue, states, seen, costs, plan = self._queue, self._states, self._seen, self._plan.costs, self._plan
        looked_at = 0
        while queue and looked_at < positions and self.line is None:
            node = _NODE - (queue[0] & _NODE)
            untried = self._untried[node]
            move = untried.pop() & _MOVE
            if untried:
                score = (
                    self._scores[node]
                    + (untried[-1] >> _MOVE_BITS)
                    + plan.crowding * self._crowds[self._phases[node]].bit_length()
                )
                heapreplace(queue, score << _NODE_BITS | _NODE - node)
            else:
                heappop(queue)
            parent = states[node]
            origin, target, cells = move & 63, move >> 6 & 63, parent[0]
            man, taken = cells[origin], cells[target]
            if (
                not taken
                and parent[12] ^ KEYS[man][origin] ^ KEYS[man][target] ^ 1 in seen
                and not (parent[10] or parent[11] or man & KIND == PAWN)
            ):
                continue
            state = after(parent, move)
            if state[12] in seen:
                continue
            seen.add(state[12])
            looked_at += 1
            if (taken or man & KIND == PAWN or node < 4) and self._hopeless(state):
                continue
            crowned = state[0][target] or man
            self._tolls[crowned][target] += plan.toll
            cost = self._costs[node] + plan.step + costs[crowned][target] - costs[man][origin] - costs[taken][target]
            self._open(state, node, move, cost)
        return looked_at

    def _open(self, state: State, parent: int, arrival: int, cost: int) -> None:
        cells, us, them, pawns, _, _, _, king, their_king, turn, _, _, _ = state
        found, danger = options(state)
        plan = self._plan
        costs, tolls = plan.costs, self._tolls
        if turn == self._winner:
            flights = KING_STEPS[their_king] & ~them & ~attacked(state, us, turn, king, us | them)
            if found and flights.bit_count() <= 5 and (mate := _mate_in_one(state, found, flights)):
                self.line = [*self._line_to(parent, arrival), mate]
                return
        else:
            flights = KING_STEPS[king] & ~us & ~danger
            if not found and danger & BIT[king]:
                self.line = self._line_to(parent, arrival)
        if not found:
            return
        scored: list[int] = []
        for origin, targets in found:
            man = cells[origin]
            to, toll = costs[man], tolls[man]
            here = to[origin]
            if targets & BB_BACKRANKS and man & KIND == PAWN:
                scored += [
                    costs[man + kind - PAWN][target]
                    + tolls[man + kind - PAWN][target]
                    - here
                    - costs[cells[target]][target]
                    << _MOVE_BITS
                    | kind << 12
                    | target << 6
                    | origin
                    for target in squares(targets)
                    for kind in PROMOTIONS
                ]
            else:
                for target in squares(targets):
                    scored.append(
                        to[target] + toll[target] - here - costs[cells[target]][target] << _MOVE_BITS
                        | target << 6
                        | origin
                    )
        scored.sort(reverse=True)
        node, score = len(self._states), cost + plan.flight * flights.bit_count()
        phase = pawns << 6 | (us | them).bit_count()
        crowd = self._crowds[phase] = self._crowds.get(phase, 0) + 1
        self._phases.append(phase)
        self._states.append(state)
        self._parents.append(parent)
        self._arrivals.append(arrival)
        self._costs.append(cost)
        self._scores.append(score)
        self._untried.append(array("q", scored))
        heappush(
            self._queue,
            score + (scored[-1] >> _MOVE_BITS) + plan.crowding * crowd.bit_length() << _NODE_BITS | _NODE - node,
        )

    def _line_to(self, node: int, last: int) -> list[int]:
        line = []
        while node >= 0:
            line.append(last)
            node, last = self._parents[node], self._arrivals[node]
        return line[::-1]


def _mate_in_one(state: State, found: list[tuple[int, int]], flights: int) -> int:
    """A mate by a piece's direct check, or 0. Other mates are rare, and the search comes to them in their turn."""
    cells, us, them, *_, their_king, turn, _, _, _ = state
    occupied = (us | them) ^ BIT[their_king]
    for origin, targets in found:
        kind = cells[origin] & KIND
        if kind != KING:
            for target in squares(targets & attacks(kind, turn ^ 1, their_king, occupied)):
                if not flights & ~attacks(kind, turn, target, occupied ^ BIT[origin]):
                    move = target << 6 | origin
                    if not options(after(state, move))[0]:
                        return move
    return 0
