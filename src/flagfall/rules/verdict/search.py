"""A best-first search in which both sides help one of them to mate. Running dry proves that there is no mate."""

from array import array
from dataclasses import dataclass
from heapq import heappop, heappush, heapreplace

from chess import BB_BACKRANKS, PAWN

from flagfall.rules.movegen.geometry import BIT, KING_STEPS, squares
from flagfall.rules.movegen.moves import PROMOTIONS, attacked, in_check, mate_in_one, options
from flagfall.rules.movegen.state import (
    CASTLING,
    CELLS,
    EN_PASSANT,
    KEY,
    KEYS,
    KIND,
    MOVE_BITS,
    MOVE_MASK,
    State,
    after,
    phase_of,
)
from flagfall.rules.verdict.budget import Meter
from flagfall.rules.verdict.plans import Plan
from flagfall.rules.verdict.quick_proofs import NoMateProver

# A scored move is its cost above the move; a queue entry is its cost above the node's number, newest first.
_NODE_BITS, _NODE = 20, (1 << 20) - 1
_METERED_EVERY = 32


@dataclass(slots=True)
class _Node:
    state: State
    parent: "_Node | None"
    arrival: int
    cost: int
    flight_cost: int
    crowd: list[int]
    """How many nodes share its phase: one counter for them all."""
    untried: "array[int]"
    """Scored moves, the best last."""


def _line(node: _Node | None, *last: int) -> list[int]:
    backwards = list(reversed(last))
    while node and node.parent:
        backwards.append(node.arrival)
        node = node.parent
    return backwards[::-1]


class Search:
    """Looks at each position once, the one that the plan likes best first. It can be run a little at a time.

    A position's moves are scored from tables and sorted, and only its best untried one waits in the queue. So the
    many moves that are never tried cost almost nothing.
    """

    def __init__(self, root: State, winner: int, plan: Plan, proves_no_mate: NoMateProver) -> None:
        self.line: list[int] | None = None
        self._winner, self._plan, self._proves_no_mate = winner, plan, proves_no_mate
        self._nodes: list[_Node] = []
        self._queue: list[int] = []
        self._seen = {root[KEY]}
        self._tolls = {man: [0] * 64 for man in plan.costs}
        self._first_of_phase: dict[int, _Node] = {}
        self._starts_in_check = in_check(root)
        self._open(root, None, 0, 0)

    def run(self, positions: int, meter: Meter) -> bool:
        """Goes on for that many positions. True once it is settled; then a `line` of None proves there is no mate."""
        end = meter.spent + positions
        while self._queue and self.line is None:
            if meter.spent >= end:
                return False
            looked_at = self._look_at(meter.allow(min(_METERED_EVERY, end - meter.spent)))
            meter.spent += looked_at
        return True

    def best(self, passed_over: set[int]) -> tuple[State, list[int]] | None:
        """The way into the cheapest phase that is not among these, and that then joins them."""
        fresh = [(node.cost, phase) for phase, node in self._first_of_phase.items() if phase not in passed_over]
        if not fresh:
            return None
        _, phase = min(fresh)
        passed_over.add(phase)
        return self._first_of_phase[phase].state, _line(self._first_of_phase[phase])

    def _look_at(self, positions: int) -> int:
        queue, nodes, seen, plan = self._queue, self._nodes, self._seen, self._plan
        costs, looked_at = plan.costs, 0
        while queue and looked_at < positions and self.line is None:
            rank = queue[0] & _NODE
            node = nodes[_NODE - rank]
            untried, parent = node.untried, node.state
            move = untried.pop() & MOVE_MASK
            if untried:
                heapreplace(queue, self._priority(node) << _NODE_BITS | rank)
            else:
                heappop(queue)
            origin, target, cells = move & 63, move >> 6 & 63, parent[CELLS]
            man, taken = cells[origin], cells[target]
            for_good = taken or man & KIND == PAWN
            plain = not (for_good or parent[EN_PASSANT] or parent[CASTLING])
            if plain and parent[KEY] ^ KEYS[man][origin] ^ KEYS[man][target] ^ 1 in seen:
                continue
            state = after(parent, move)
            if state[KEY] in seen:
                continue
            seen.add(state[KEY])
            looked_at += 1
            # A king who starts in check may stand between two regions, and his first move chooses one.
            afresh = node.parent is None and self._starts_in_check
            if (for_good or afresh) and self._proves_no_mate(state, afresh=afresh):
                continue
            arrived = state[CELLS][target] or man
            self._tolls[arrived][target] += plan.toll
            cost = node.cost + plan.step + costs[arrived][target] - costs[man][origin] - costs[taken][target]
            self._open(state, node, move, cost)
        return looked_at

    def _priority(self, node: _Node) -> int:
        crowding = self._plan.crowding * node.crowd[0].bit_length()
        return node.cost + node.flight_cost + crowding + (node.untried[-1] >> MOVE_BITS)

    def _open(self, state: State, parent: _Node | None, arrival: int, cost: int) -> None:
        cells, us, them, _, _, _, _, king, their_king, turn, _, _, _ = state
        found, danger = options(state)
        if not found:
            if turn != self._winner and danger & BIT[king]:
                self.line = _line(parent, arrival) if parent else []
            return
        if turn == self._winner:
            flights = KING_STEPS[their_king] & ~them & ~attacked(state, us, turn, king, us | them)
            if mate := mate_in_one(state, found, flights):
                self.line = _line(parent, arrival, mate) if parent else [mate]
                return
        else:
            flights = KING_STEPS[king] & ~us & ~danger
        first = self._first_of_phase.get(phase := phase_of(state))
        crowd = first.crowd if first else [0]
        crowd[0] += 1
        node = _Node(
            state, parent, arrival, cost, self._plan.flight * flights.bit_count(), crowd, self._scored(cells, found)
        )
        if not first:
            self._first_of_phase[phase] = node
        heappush(self._queue, self._priority(node) << _NODE_BITS | _NODE - len(self._nodes))
        self._nodes.append(node)

    def _scored(self, cells: bytearray, found: list[tuple[int, int]]) -> "array[int]":
        costs, tolls = self._plan.costs, self._tolls
        scored = []
        for origin, targets in found:
            man = cells[origin]
            here = costs[man][origin]
            for crown in PROMOTIONS if targets & BB_BACKRANKS and man & KIND == PAWN else (0,):
                arrived = man - PAWN + crown if crown else man
                there, toll, start = costs[arrived], tolls[arrived], crown << 12 | origin
                for target in squares(targets):
                    change = there[target] + toll[target] - here - costs[cells[target]][target]
                    scored.append(change << MOVE_BITS | target << 6 | start)
        scored.sort(reverse=True)
        return array("q", scored)
