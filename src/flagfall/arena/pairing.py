"""Pairing people with each other."""

from dataclasses import dataclass
from itertools import combinations
from random import Random

import chess
import rustworkx

from flagfall.arena.entrant import Entrant
from flagfall.arena.plan import Waits

LONGEST_COLOUR_RUN = 3
BLOCK = 100
"""Matching is cubic, so a larger field is matched in blocks of neighbours by score."""

# Each weight is more than a whole block can add up to on the ones before it, so they rank strictly.
LARGEST_GAP = 10_000
COLOUR_WEIGHT = BLOCK * LARGEST_GAP
POINT_WEIGHT = BLOCK * COLOUR_WEIGHT
WAIT_WEIGHT = BLOCK * LARGEST_GAP * POINT_WEIGHT

Pair = tuple[Entrant, Entrant]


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


def pair_people(free: list[Entrant], limits: Limits) -> list[Pair]:
    """As many pairs as the limits allow, leaving out whoever has waited least."""
    if len(free) <= BLOCK:
        return _best_matching(free, limits)
    by_wait = sorted(free, key=lambda entrant: entrant.waiting_since)
    by_score = sorted(by_wait[: len(free) // 2 * 2], key=lambda entrant: (entrant.sheet.points, entrant.rating))
    blocks = (by_score[start : start + BLOCK] for start in range(0, len(by_score), BLOCK))
    pairs = [pair for block in blocks for pair in _best_matching(block, limits)]
    paired = {entrant.id for pair in pairs for entrant in pair}
    return pairs + _best_matching([entrant for entrant in by_wait if entrant.id not in paired][:BLOCK], limits)


def white_first(one: Entrant, other: Entrant, rng: Random) -> Pair:
    """Each gets the colour that is due. If both are due the same, the longer run gets it."""
    if (one.history.colour_run, rng.random()) < (other.history.colour_run, 0.5):
        one, other = other, one
    return in_favour_of(one, other, rng)


def in_favour_of(favoured: Entrant, other: Entrant, rng: Random) -> Pair:
    """White and Black, with the favoured player on the colour that they are due."""
    colour = rng.choice(chess.COLORS) if favoured.history.due is None else favoured.history.due
    return (favoured, other) if colour == chess.WHITE else (other, favoured)


def _best_matching(free: list[Entrant], limits: Limits) -> list[Pair]:
    latest_first = sorted({entrant.waiting_since for entrant in free}, reverse=True)
    claim = {since: (place + 1) * WAIT_WEIGHT for place, since in enumerate(latest_first)}
    graph: rustworkx.PyGraph[Entrant, int] = rustworkx.PyGraph()
    graph.add_nodes_from(free)
    graph.add_edges_from(
        [
            (i, j, claim[one.waiting_since] + claim[other.waiting_since] - _cost(one, other))
            for (i, one), (j, other) in combinations(enumerate(free), 2)
            if limits.allow(one, other)
        ]
    )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(free[i], free[j]) for i, j in sorted(sorted(edge) for edge in matching)]


def _cost(one: Entrant, other: Entrant) -> int:
    same_colour_due = one.history.colour is not None and one.history.colour == other.history.colour
    return (
        abs(one.sheet.points - other.sheet.points) * POINT_WEIGHT
        + same_colour_due * COLOUR_WEIGHT
        + abs(one.rating - other.rating)
    )
