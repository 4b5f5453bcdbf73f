"""Seeded fields of free players, and the best possible matching of one.

The rules are written out again here from docs/rules.md, and networkx solves them exactly, so that the yardstick shares
no code with what it measures.
"""

from collections.abc import Iterable
from itertools import combinations
from random import Random
from typing import NamedTuple

import networkx

from flagfall.rules.arena.entrant import Entrant, History
from flagfall.rules.arena.pairing import Limits, Pair, pair_in_blocks
from flagfall.rules.arena.plan import Waits
from flagfall.rules.arena.score_sheet import Sheet

NOW = 600_000
REMATCH_WAITS = {1: 30_000, 2: 120_000}
KINDS = {"first round": (0, 0.0), "early": (4, 0.15), "late": (40, 0.15), "long runs": (10, 0.9)}
"""The most points that anybody has, and the share who have had one colour three times running."""


class Quality(NamedTuple):
    """Sums over the pairs. The last three are the costs, the weightiest first."""

    pairs: int
    points_apart: int
    same_colour_due: int
    ratings_apart: int


def seeded_field(size: int, kind: str, seed: int) -> list[Entrant]:
    """Neighbours in the list have just met, and most are still close in points, which tempts a rematch."""
    rng, (most_points, long_runs), field = Random(seed), KINDS[kind], list[Entrant]()
    for number in range(size):
        if number % 2 == 0:
            points, meetings, leaning = rng.randint(0, most_points), rng.choice((1, 1, 2)), rng.random() < 0.7
        colour = leaning if rng.random() < 0.6 else not leaning
        run = 3 if rng.random() < long_runs else rng.choice((1, 1, 2))
        history = History(colour, run, f"p{number ^ 1}", meetings) if most_points else History()
        sheet = Sheet(points=min(points + rng.choice((0, 0, 2)), most_points))
        since = NOW - 3000 - round(rng.expovariate(1 / 20_000))
        field.append(Entrant(f"p{number}", number, round(rng.gauss(1200, 350)), since, sheet=sheet, history=history))
    return field


def flagfalls(field: list[Entrant]) -> list[Pair]:
    return [pair for block in pair_in_blocks(field, Limits(Waits(), NOW)) for pair in block]


def may_meet(one: Entrant, other: Entrant) -> bool:
    if one.history.colour == other.history.colour and one.history.colour_run == other.history.colour_run == 3:
        return False
    if one.history.opponent != other.id:
        return True
    return NOW - max(one.waiting_since, other.waiting_since) >= REMATCH_WAITS[one.history.meetings]


def best_possible(field: list[Entrant]) -> list[Pair]:
    """The most pairs; then leaving out those who have waited least; then the least of each cost in turn."""
    graph: networkx.Graph[int] = networkx.Graph()
    for one, other in combinations(field, 2):
        if may_meet(one, other):
            weight = 2 * NOW - one.waiting_since - other.waiting_since
            for cost in quality([(one, other)])[1:]:
                weight = weight * 10**9 - cost
            graph.add_edge(one.number, other.number, weight=weight)
    return [(field[i], field[j]) for i, j in networkx.max_weight_matching(graph, maxcardinality=True)]


def quality(pairs: Iterable[Pair]) -> Quality:
    count = points = colours = ratings = 0
    for one, other in pairs:
        count += 1
        points += abs(one.sheet.points - other.sheet.points)
        colours += one.history.colour is not None and one.history.colour == other.history.colour
        ratings += abs(one.rating - other.rating)
    return Quality(count, points, colours, ratings)


def is_lawful(pairs: list[Pair]) -> bool:
    seated = [entrant.id for pair in pairs for entrant in pair]
    return len(seated) == len(set(seated)) and all(may_meet(*pair) for pair in pairs)
