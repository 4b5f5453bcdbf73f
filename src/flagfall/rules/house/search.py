"""Alpha-beta with quiescence, deepened until a budget of positions is spent."""

from collections.abc import Mapping, Set
from contextlib import suppress
from typing import NamedTuple

from chess import BB_BACKRANKS, PAWN, QUEEN

from flagfall.rules.house.evaluation import PIECE_VALUE, evaluate, phase, worth_of, worth_table
from flagfall.rules.movegen.geometry import ALL, BIT, pawn_attacks, squares
from flagfall.rules.movegen.moves import in_check, options
from flagfall.rules.movegen.state import (
    CELLS,
    KEY,
    KIND,
    MOVE_BITS,
    MOVE_MASK,
    PAWNS,
    THEM,
    US,
    State,
    after,
    after_passing,
)

MATE = 1_000_000
MATE_STEP = 5_000  # a ply's worth of mate outweighs any leaning, so the shortest mate seen is played
MATE_IN_SIGHT = MATE // 2
DRAW = 0
MAX_DEPTH = 12
MAX_PLY = 24
SWING = 120  # the most that a move is taken to gain, beyond what the table says

# A ranked move is its rank above the move. Winning captures rank above killers, and those above the rest.
_BEST_BEFORE, _GOOD_CAPTURE, _KILLER = 1 << 20, 2_000, 1_000


class Choice(NamedTuple):
    move: int
    score: int
    depth: int = 1
    """The plies that were searched in full."""
    positions: int = 0
    """How much of the budget was spent."""

    @property
    def mate_in(self) -> int | None:
        """The moves until mate, negative if the mover is the one to be mated. None if no mate was seen."""
        if abs(self.score) <= MATE_IN_SIGHT:
            return None
        plies = (MATE - abs(self.score)) // MATE_STEP
        return plies // 2 + 1 if self.score > 0 else -(plies // 2)


class _SpentError(Exception):
    pass


def search(
    state: State, leanings: Mapping[int, int], past: Set[int], positions: int, most_depth: int = MAX_DEPTH
) -> Choice:
    """The move whose score plus leaning is highest. A return to a `past` key counts as a draw.

    One ply and its exchanges are always searched, whatever the budget.
    """
    tree = _Tree(state, past)
    order = sorted(leanings, key=leanings.__getitem__, reverse=True)
    glance = best = tree.choose(order, leanings, 1)
    tree.positions_left = positions
    with suppress(_SpentError):
        for depth in range(2, min(most_depth, MAX_DEPTH) + 1):
            if abs(best.score) > MATE_IN_SIGHT:
                break
            order.insert(0, order.pop(order.index(best.move)))
            best = tree.choose(order, leanings, depth)
    done = best.depth, positions - max(0, tree.positions_left)
    if best.score < -MATE_IN_SIGHT:
        # The longest way to be mated is to give every piece away, which no person does.
        return Choice(glance.move, best.score, *done)
    chosen = tree.best if tree.best.score > -MATE_IN_SIGHT else best
    return Choice(chosen.move, chosen.score, *done)


class _Tree:
    def __init__(self, root: State, past: Set[int]) -> None:
        self.positions_left = 1 << 30
        self.best = Choice(0, DRAW)
        """Of the deepest search, even if it was cut short: its first move is the best of the search before."""
        self._root, self._phase = root, phase(root)
        self._table = worth_table(self._phase)
        self._line = {root[KEY], *past}
        self._known: dict[int, tuple[int, int, int, int]] = {}
        self._killers = [0] * (MAX_PLY + 1)

    def choose(self, moves: list[int], leanings: Mapping[int, int], depth: int) -> Choice:
        worth, bar = worth_of(self._root, self._table), -2 * MATE
        for move in moves:
            child = after(self._root, move)
            child_worth = -worth - self._gain(self._root, move)
            if child[KEY] not in self._line and not options(child)[0]:
                score = MATE if in_check(child) else DRAW
            else:
                score = -self._score(child, child_worth, depth - 1, -2 * MATE, leanings[move] - bar, 1)
            if score + leanings[move] > bar:
                bar = score + leanings[move]
                self.best = Choice(move, score, depth)
        return self.best

    def _gain(self, state: State, move: int) -> int:
        """What a move adds to the table's sum."""
        cells, table, origin, target = state[CELLS], self._table, move & 63, move >> 6 & 63
        man, taken = cells[origin], cells[target]
        if taken and state[US] & BIT[target]:
            return worth_of(after_passing(after(state, move)), table) - worth_of(state, table)
        if move >> 12:
            return table[man - PAWN + (move >> 12)][target] - table[man][origin] + table[taken][target]
        if not taken and man & KIND == PAWN and origin & 7 != target & 7:
            return table[man][target] - table[man][origin] + table[cells[target ^ 8]][target ^ 8]
        return table[man][target] - table[man][origin] + table[taken][target]

    def _score(self, state: State, worth: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        key = state[KEY]
        if key in self._line:
            return DRAW
        checked = in_check(state)
        if ply >= MAX_PLY or (depth <= 0 and not checked):
            return self._settled(state, worth, alpha, beta, ply)
        best_before = 0
        if known := self._known.get(key):
            known_depth, at_least, at_most, best_before = known
            if known_depth >= depth and (at_least >= beta or at_most <= alpha or at_least == at_most):
                return at_most if at_most <= alpha else at_least
        standing = -MATE if checked else evaluate(state, worth, self._phase)
        if standing >= beta and (state[US] & ~state[PAWNS]).bit_count() > 1:
            if depth <= 2 and standing - SWING * depth >= beta and ply > 1:
                return standing
            if depth >= 2 and -self._score(after_passing(state), -worth, depth - 3, -beta, 1 - beta, ply + 1) >= beta:
                return beta
        self._spend()
        ranked = self._ranked(state, ALL, best_before, self._killers[ply])
        if not ranked:
            return MATE_STEP * ply - MATE if checked else DRAW

        best, best_move, floor = -2 * MATE, 0, alpha
        hopeless = not checked and depth <= 2 and standing + SWING * depth <= alpha
        onward = depth if checked and depth > 0 else depth - 1
        self._line.add(key)
        for number, entry in enumerate(ranked):
            move = entry & MOVE_MASK
            child = after(state, move)
            dull = entry >> MOVE_BITS < _KILLER and not checked and not in_check(child)
            if dull and number and (hopeless or number > 6 * depth * depth + 2) and self._phase:
                best = max(best, min(alpha, standing + SWING * depth))
                continue
            child_worth, score = -worth - self._gain(state, move), alpha + 1
            if dull and number > 2 and depth >= 2:
                score = -self._score(child, child_worth, onward - 1 - (number > 10), -alpha - 1, -alpha, ply + 1)
            if score > alpha:
                score = -self._score(child, child_worth, onward, -beta, -alpha, ply + 1)
            if score > best:
                best, best_move, alpha = score, move, max(alpha, score)
                if score >= beta:
                    if not state[THEM] & BIT[move >> 6 & 63]:
                        self._killers[ply] = move
                    break
        self._line.discard(key)
        self._known[key] = depth, best if best > floor else -2 * MATE, best if best < beta else 2 * MATE, best_move
        return best

    def _settled(self, state: State, worth: int, alpha: int, beta: int, ply: int) -> int:
        """The score once the captures and promotions that pay have been made."""
        best = standing = evaluate(state, worth, self._phase)
        us = state[US]
        if not us & us - 1 and not options(state)[0]:
            return DRAW
        if best >= beta or ply >= MAX_PLY:
            return best
        self._spend()
        for entry in self._ranked(state, state[THEM], 0, 0):
            if entry >> MOVE_BITS < _GOOD_CAPTURE:
                break
            gain = self._gain(state, entry & MOVE_MASK)
            if standing + gain + SWING > alpha or not self._phase:
                child = after(state, entry & MOVE_MASK)
                best = max(best, -self._score(child, -worth - gain, 0, -beta, -max(alpha, best), ply + 1))
                if best >= beta:
                    break
            else:
                best = max(best, standing + gain + SWING)
        return best

    def _ranked(self, state: State, wanted: int, best_before: int, killer: int) -> list[int]:
        """Promotions to a queen, and the other moves that land on `wanted`, likeliest first."""
        cells, us, them, pawns, _, _, _, _, _, turn, _, _, _ = state
        found, danger = options(state)
        pawn_danger = pawn_attacks(pawns & them, turn ^ 1)
        ranked = []
        for origin, targets in found:
            man = cells[origin]
            stake, table = PIECE_VALUE[man & KIND], self._table[man]
            crown = QUEEN if targets & BB_BACKRANKS and man & KIND == PAWN else 0
            if not crown and not (targets := targets & wanted):
                continue
            fleeing = stake // 8 if danger & BIT[origin] else 0
            for target in squares(targets):
                move, bit = crown << 12 | target << 6 | origin, BIT[target]
                if move == best_before:
                    rank = _BEST_BEFORE
                elif crown or them & bit:
                    prize = PIECE_VALUE[cells[target] & KIND] + PIECE_VALUE[crown]
                    pays = prize + 50 >= stake or not danger & bit or (not pawn_danger & bit and prize + 200 >= stake)
                    rank = _GOOD_CAPTURE + 10 * prize - stake // 10 if pays else _KILLER
                elif move == killer:
                    rank = _KILLER + 1
                else:
                    rank = table[target] - table[origin] + (-stake // 8 if danger & bit and not us & bit else fleeing)
                ranked.append(rank << MOVE_BITS | move)
        ranked.sort(reverse=True)
        return ranked

    def _spend(self) -> None:
        self.positions_left -= 1
        if self.positions_left < 0:
            raise _SpentError
