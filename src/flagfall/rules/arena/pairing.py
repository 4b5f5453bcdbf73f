"""Pairing people with each other."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random

import chess
import numpy as np
import rustworkx
from numpy.typing import NDArray

from flagfall.rules.arena.entrant import Entrant
from flagfall.rules.arena.plan import Waits

LONGEST_COLOUR_RUN = 3
MOST_MATCHED_WHOLE = 200
BLOCK = 64
"""Matching is cubic and cannot be interrupted, so a larger field is matched in blocks of neighbours by score."""

# Each weight is more than a whole matching can add up to on the ones before it, so they rank strictly.
LARGEST_GAP = 10_000
COLOUR_WEIGHT = MOST_MATCHED_WHOLE * LARGEST_GAP
POINT_WEIGHT = MOST_MATCHED_WHOLE * COLOUR_WEIGHT
WAIT_WEIGHT = MOST_MATCHED_WHOLE * LARGEST_GAP * POINT_WEIGHT
COLOUR_SIGNS = {chess.WHITE: 1, chess.BLACK: -1, None: 0}

Pair = tuple[Entrant, Entrant]
Table = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Limits:
    """Who may meet at one moment of arena time."""

    waits: Waits
    time: int
    lifted: bool = False
    """Two are alone with the house off: there is nobody else to wait for."""

    def allow(self, one: Entrant, other: Entrant) -> bool:
        if self.lifted:
            return True
        first, second = one.history, other.history
        if first.colour == second.colour and min(first.colour_run, second.colour_run) >= LONGEST_COLOUR_RUN:
            return False
        meetings = max(first.meetings_with(other.id), second.meetings_with(one.id))
        if meetings == 0:
            return True
        wait = self.waits.rematch_ms if meetings == 1 else self.waits.third_meeting_ms
        return min(one.waited(self.time), other.waited(self.time)) >= wait

    def barred(self, free: list[Entrant]) -> list[tuple[int, int]]:
        """The places in the list of each two whom `allow` keeps apart, found without asking about every two."""
        places = {entrant.id: place for place, entrant in enumerate(free)}
        long_runs = [place for place, entrant in enumerate(free) if entrant.history.colour_run >= LONGEST_COLOUR_RUN]
        met = [(i, places[e.history.opponent]) for i, e in enumerate(free) if e.history.opponent in places]
        return [(i, j) for i, j in (*combinations(long_runs, 2), *met) if not self.allow(free[i], free[j])]


def pair_in_blocks(free: list[Entrant], limits: Limits) -> Iterator[list[Pair]]:
    """Yields, in blocks, as many pairs as the limits allow, leaving out whoever has waited least."""
    left_over = free
    if len(free) > MOST_MATCHED_WHOLE:
        by_wait, paired = sorted(free, key=lambda entrant: entrant.waiting_since), set[str]()
        by_score = sorted(by_wait[: len(free) // 2 * 2], key=lambda entrant: (entrant.sheet.points, entrant.rating))
        for start in range(0, len(by_score), BLOCK):
            pairs = _best_matching(by_score[start : start + BLOCK], limits)
            paired.update(entrant.id for pair in pairs for entrant in pair)
            yield pairs
        left_over = [entrant for entrant in by_wait if entrant.id not in paired][:MOST_MATCHED_WHOLE]
    yield _best_matching(left_over, limits)


def white_first(one: Entrant, other: Entrant, rng: Random) -> Pair:
    """Returns the pair with each on the colour that is due. If both are due the same, the longer run gets it."""
    if (one.history.colour_run, rng.random()) < (other.history.colour_run, 0.5):
        one, other = other, one
    return in_favour_of(one, other, rng)


def in_favour_of(favoured: Entrant, other: Entrant, rng: Random) -> Pair:
    """Returns White and Black, with the favoured player on the colour that they are due."""
    colour = rng.choice(chess.COLORS) if favoured.history.due is None else favoured.history.due
    return (favoured, other) if colour == chess.WHITE else (other, favoured)


def _best_matching(free: list[Entrant], limits: Limits) -> list[Pair]:
    if len(free) < 2:
        return []
    allowed = np.triu(np.ones((len(free), len(free)), bool), 1)
    for i, j in limits.barred(free):
        allowed[i, j] = allowed[j, i] = False
    costs = _costs(free)
    claims = np.unique([-entrant.waiting_since for entrant in free], return_inverse=True)[1].astype(np.int64)
    # Ranking everybody's wait makes the search ten times slower. It is needed only if the limits leave somebody out.
    odd = len(free) % 2
    matching = _heaviest(allowed, np.minimum(claims, odd), costs)
    left_out = np.delete(claims, [place for edge in matching for place in edge])
    if len(left_out) > odd or left_out.any():
        matching = _heaviest(allowed, claims, costs)
    return [(free[i], free[j]) for i, j in sorted(sorted(edge) for edge in matching)]


def _heaviest(allowed: NDArray[np.bool_], claims: Table, costs: Table) -> set[tuple[int, int]]:
    """Of the matchings with the most pairs, the one that meets the greatest claims to a game, at the least cost."""
    weights = (np.add.outer(claims, claims) + 1) * WAIT_WEIGHT - costs
    ones, others = allowed.nonzero()
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(zip(ones.tolist(), others.tolist(), weights[allowed].tolist(), strict=True))
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def _costs(free: list[Entrant]) -> Table:
    """Of each meeting each."""
    rows = [(entrant.sheet.points, COLOUR_SIGNS[entrant.history.colour], entrant.rating) for entrant in free]
    points, colours, ratings = np.array(rows, np.int64).T
    costs: Table = (
        abs(np.subtract.outer(points, points)) * POINT_WEIGHT
        + (np.outer(colours, colours) > 0) * COLOUR_WEIGHT
        + abs(np.subtract.outer(ratings, ratings))
    )
    return costs
